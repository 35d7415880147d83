import json

import chess
import pytest
from django.core.management import CommandError, call_command

from arena.models import Match, Review
from arena.reports.collect import bundle_of
from arena.reports.report import report_on
from arena.reports.text import describe
from tests.arena.playing import MATE_IN_ONE_FEN, play
from tests.arena.stored import FOOLS_MATE, entry, match_of, store_game, store_series

pytestmark = pytest.mark.django_db

DRAW = "1/2-1/2"
FORFEITED_BY_WHITE = {"termination": "forfeit", "moves": "", "final_fen": chess.STARTING_FEN}


@pytest.fixture
def alpha():
    return entry("alpha", name="Alpha")


@pytest.fixture
def beta():
    return entry("beta", name="Beta")


def report(match):
    return report_on(bundle_of(match))


def records(match):
    return {
        each.treatment: (each.wins, each.draws, each.losses) for each in report(match).pairings[0].outcomes
    }


def fall_back(match, white, black, result, *plies):
    notes = {ply: {"fallback": True} for ply in plies}
    counts = [sum(ply % 2 == odd for ply in plies) for odd in (1, 0)]
    sides = {"white_side": {"fallbacks": counts[0]}, "black_side": {"fallbacks": counts[1]}}
    return store_game(match, white, black, result, FOOLS_MATE, notes=notes, **sides)


def test_the_first_articles_result_is_too_close_to_call(alpha, beta):
    sentence = report(store_series(alpha, beta, "WDDDDLDDDD")).sentence
    assert sentence.startswith(
        "In 10 games (choice protocol, no hints, 60-move limit), Alpha had 1 win, 8 draws"
    )
    assert sentence.endswith("it is too close to call.")


@pytest.mark.parametrize(
    ("outcomes", "ending"),
    [
        ("WWWD" * 10, "Alpha is stronger."),
        ("LLLD" * 10, "Beta is stronger."),
        ("WL" * 20, "it is too close to call."),
        ("W" * 10, "there are too few games to call."),
        ("W", "there are too few games to call."),
        ("", "No game has a result yet."),
    ],
)
def test_the_sentence_claims_only_what_the_games_show(alpha, beta, outcomes, ending):
    match = store_series(alpha, beta, outcomes)
    assert report(match).sentence.endswith(ending)
    assert describe(match).endswith(ending)


def test_all_losses_give_one_bound_and_no_nan(alpha, beta):
    match = store_series(alpha, beta, "L" * 20)
    assert "a difference of at most −166 Elo" in report(match).sentence
    assert "nan" not in describe(match).split()


def test_tainted_and_capped_games_are_counted_dropped_and_adjudicated(alpha, beta):
    match = store_series(alpha, beta, "WL")
    fall_back(match, alpha, beta, "1-0", 1, 2, 4)
    store_game(match, beta, alpha, "0-1", termination="forfeit")
    store_game(match, alpha, beta, DRAW, termination="move_limit", material=3)
    store_game(match, beta, alpha, DRAW, termination="move_limit", material=2)
    assert records(match) == {
        "Every game counted": (3, 2, 1),
        "Tainted games dropped": (1, 2, 1),
        "Tainted games adjudicated": (2, 2, 2),
        "Capped games dropped": (3, 0, 1),
        "Capped games adjudicated by material": (4, 1, 1),
        "Both kinds dropped": (1, 0, 1),
        "Both kinds adjudicated": (3, 1, 2),
    }


def test_the_engine_adjudicates_once_every_capped_game_is_reviewed(alpha, beta):
    match = store_series(alpha, beta, "DD", termination="move_limit")
    for game in match.games.all():
        assert "Capped games adjudicated by Stockfish" not in records(match)
        Review.objects.create(game=game, done=True, final_evaluation=500 if game.white == alpha.player else 0)
    assert records(match)["Capped games adjudicated by Stockfish"] == (1, 1, 0)


def test_a_lead_made_of_the_opponents_fallbacks_is_not_quoted_bare(alpha, beta):
    match = store_series(alpha, beta, "WL" * 7)
    for _ in range(10):
        fall_back(match, alpha, beta, "1-0", 2)
        fall_back(match, beta, alpha, "0-1", 1)
    found = report(match)
    assert found.sentence.endswith(
        "Alpha is stronger, but with tainted games dropped, it is too close to call."
    )
    assert "The arena chose 20 of Beta's 340 moves." in found.cautions


def test_totals_follow_the_player_across_colours_and_unfinished_games(alpha, beta):
    match = match_of(alpha, beta, status="paused", ending="", games_planned=4)
    spent = {"cost_usd": 0.25, "checks": 3, "illegal": 1}
    store_game(match, alpha, beta, "1-0", white_side=spent, material=5)
    store_game(match, beta, alpha, "1-0", black_side=spent, material=1)
    store_game(match, alpha, beta, "*", white_side=spent, status="paused", termination="")
    found = report(match)
    mine = found.performances["alpha"]
    assert (mine.totals.cost_usd, mine.totals.checks, mine.totals.illegal, mine.mean_material) == (
        0.75,
        9,
        3,
        2,
    )
    assert found.sentence.startswith("In 2 games so far")
    assert found.cautions[0].startswith("Only 2 of 4 planned games have a result.")


def test_an_unknown_cost_is_never_shown_as_zero(alpha, beta):
    match = match_of(alpha, beta)
    store_game(
        match,
        alpha,
        beta,
        "1-0",
        white_side={"unpriced_calls": 1},
        black_side={"unpriced_calls": 1, "cost_usd": 2},
    )
    cost = next(line for line in describe(match).splitlines() if line.startswith("Cost  "))
    assert cost.split() == ["Cost", "unknown", "at", "least", "$2.00"]


def test_a_player_against_itself_has_two_seats(alpha):
    match = match_of(alpha, alpha)
    for _ in range(2):
        store_game(match, alpha, alpha, "1-0")
    assert records(match) == {"Every game counted": (1, 0, 1)}


@pytest.mark.parametrize(
    ("against_beta", "conclusion"),
    [("WWWD" * 5, "it is the strongest"), ("WL" * 9 + "WD", "too close to call between Alpha and Beta")],
)
def test_a_round_robin_names_a_winner_only_when_it_is_clear(alpha, beta, against_beta, conclusion):
    gamma = entry("gamma", name="Gamma")
    match = match_of(gamma, alpha, beta, kind=Match.Kind.ROUND_ROBIN)
    store_series(alpha, beta, against_beta, match)
    store_series(alpha, gamma, "WWWD" * 5, match)
    store_series(beta, gamma, "WWWD" * 5, match)
    found = report(match)
    assert [each.player for each in found.standings] == ["alpha", "beta", "gamma"]
    assert conclusion in found.sentence
    assert "Gamma against Alpha" in describe(match)


@pytest.fixture
def bundle(alpha, beta, capsys):
    match = match_of(alpha, beta)
    store_game(match, alpha, beta, "0-1", FOOLS_MATE)
    fall_back(match, beta, alpha, "0-1", 3)
    call_command("report", match.pk, format="json")
    return json.loads(capsys.readouterr().out)


def recompute(tmp_path, document, *flags):
    path = tmp_path / "bundle.json"
    path.write_text(document if isinstance(document, str) else json.dumps(document))
    call_command("recompute", path, *flags)


def test_the_bundle_alone_gives_the_same_report(bundle, tmp_path, capsys):
    expected = describe(Match.objects.get())
    Match.objects.all().delete()
    recompute(tmp_path, bundle)
    assert capsys.readouterr().out.strip() == expected
    stated = bundle.pop("report")
    recompute(tmp_path, bundle, "--json")
    assert json.loads(capsys.readouterr().out) == stated


@pytest.mark.parametrize(
    ("tamper", "complaint"),
    [
        (lambda b: b["games"][0].update(result="1-0"), "Game 1 has a result that its moves do not give"),
        (lambda b: b["games"][0].update(result="1-0", termination="resignation"), "moves do not give"),
        (lambda b: b["games"][0].update(FORFEITED_BY_WHITE, result="1-0"), "moves do not give"),
        (lambda b: b["match"].update(max_moves=1), "Game 1 goes on after it has ended"),
        (lambda b: b["games"][1].update(moves="e2e5"), "Game 2 cannot be replayed"),
        (lambda b: b["games"][0].update(material=9), "misstates its material"),
        (lambda b: b["games"].pop(), "does not follow from its games"),
        (lambda b: b["games"][0]["white"].update(player="who"), "not between two of the match's players"),
        (lambda b: b["games"][0].pop("pair"), "At games.0.pair"),
        (lambda b: b["match"].update(sprt=[5, 1]), "make no sense"),
        (lambda b: b.update(format="other"), "not a match's bundle"),
    ],
)
def test_an_altered_bundle_is_refused(bundle, tmp_path, tamper, complaint):
    tamper(bundle)
    with pytest.raises(CommandError, match=complaint):
        recompute(tmp_path, bundle)


@pytest.mark.parametrize("document", ["", "[]", "{", "[" * 100_000], ids=["empty", "list", "cut", "deep"])
def test_other_files_get_one_line(tmp_path, document):
    with pytest.raises(CommandError, match="It is not"):
        recompute(tmp_path, document)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("slugs", "terms"),
    [
        (["gpt-5.4-nano", "greedy"], {"start": "book", "max_moves": 8}),
        (["gpt-5.4-nano", "jev"], {"on_invalid": "forfeit", "fen": MATE_IN_ONE_FEN}),
        (["random", "greedy", "hints-only"], {"max_moves": 30}),
        (["random", "random"], {}),
    ],
    ids=["fallbacks", "forfeits", "round robin", "against itself"],
)
def test_a_played_match_can_be_recomputed(roster, fake, tmp_path, capsys, slugs, terms):
    fake.chaos(0.6, ["unparsable"], "gpt-5.4-nano")
    match = play(*slugs, games_per_pairing=3, **terms)
    call_command("report", match.pk, format="json")
    recompute(tmp_path, capsys.readouterr().out)
    assert capsys.readouterr().out.strip() == describe(match)
    assert report(match).tainted == sum(game.tainted for game in match.games.all())
    assert sum(each.totals.calls for each in report(match).performances.values()) == match.calls.count()


@pytest.mark.django_db(transaction=True)
def test_the_reported_sprt_is_the_one_that_stopped_the_match(roster):
    match = play("greedy", "random", games_per_pairing=200, max_moves=60, sprt=True, sprt_elo1=200)
    found = report(match)
    assert found.sprt.upper <= found.sprt.llr < found.sprt.upper + 1
    assert "stopped early" in found.sentence
    assert found.cautions[0].startswith("The SPRT stopped the match, accepting +200 Elo over 0.")
