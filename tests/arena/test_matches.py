import asyncio
from collections import Counter

import pytest
from django.utils import timezone

from arena.errors import NotAllowed
from arena.models import Match
from arena.organising import matches, orphans
from arena.organising.quote import quote
from live.jobs import Lease
from live.models import Job
from players.models import Call, Meter
from tests.arena.playing import MATE_IN_ONE_FEN, begin, play, play_game, players, replayed, run, side_of

GPT = "gpt-5.4-mini"
playing = pytest.mark.usefixtures("transactional_db", "roster")


def scores(match):
    return [[move.san for move in game.moves.all()] for game in match.games.order_by("number")]


@playing
def test_pairs_share_an_opening_with_colours_swapped():
    match = play("greedy", "random", games_per_pairing=5, start="book", max_moves=12, parallel=2)
    games = list(match.games.order_by("number"))
    assert [(game.pair, game.white.slug) for game in games] == [
        *[(1, "greedy"), (1, "random"), (2, "greedy"), (2, "random"), (3, "greedy")]
    ]
    assert games[0].opening == games[1].opening != games[2].opening
    for game in games:
        replayed(game)
        assert [move.uci for move in game.moves.filter(book=True)] == game.book.split() != []
        assert sum(side.moves for side in game.sides.all()) == game.moves.filter(book=False).count()
    assert (match.status, match.ending, match.games_finished) == ("finished", "played_out", 5)


@playing
def test_a_seed_fixes_the_games_however_many_run_at_once(fake):
    terms = {"games_per_pairing": 3, "max_moves": 4}
    first = scores(play("jev", "greedy", parallel=1, **terms))
    assert first == scores(play("jev", "greedy", **terms)) != scores(play("jev", "greedy", seed=2, **terms))
    assert first[0] != first[2]


@playing
def test_no_more_games_run_at_once_than_asked(fake):
    fake.latency = 0.2
    play("jev", "jev", games_per_pairing=7, parallel=3, max_moves=1)
    assert fake.most_in_flight == 3


def test_a_round_robin_gives_everyone_each_colour_against_everyone_in_every_round(roster):
    match = begin("random", "greedy", "search", games_per_pairing=4)
    games = list(match.games.order_by("number").values_list("white", "black", "pair"))
    assert (match.kind, match.games_planned) == ("round_robin", 12)
    assert len({game[:2] for game in games[:6]}) == len({game[:2] for game in games[6:]}) == 6
    assert set(Counter(game[2] for game in games).values()) == {2}


@playing
def test_totals_and_the_ending_are_kept():
    game = play_game("greedy", "random", fen="r5k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
    side = side_of(game)
    assert (game.result, game.termination, game.material) == ("1-0", "checkmate", 2)
    assert (side.moves, side.checks, side.captures) == (1, 1, 1)


@playing
def test_self_play_and_given_positions_are_unrated():
    assert not play_game("random", "random").rated
    assert not play_game("random", "greedy", fen=MATE_IN_ONE_FEN.replace(" w ", " b ")).rated


@playing
@pytest.mark.parametrize(
    ("slugs", "ending"), [(("greedy", "random"), "sprt_h1"), (("random", "greedy"), "sprt_h0")]
)
def test_the_sprt_stops_a_lopsided_match_on_whole_pairs(slugs, ending):
    match = play(*slugs, games_per_pairing=200, parallel=3, max_moves=60, sprt=True, sprt_elo1=150)
    assert (match.status, match.ending) == ("finished", ending)
    assert match.games.count() == match.games.decided().count() == match.games_planned < 60
    assert match.games_planned % 2 == 0


@playing
def test_a_paused_match_waits_and_a_stopped_one_aborts_its_games():
    match = run(matches.pause(begin("random", "greedy", games_per_pairing=6, parallel=2)))
    assert Counter(match.games.values_list("status", flat=True)) == {"paused": 2, "waiting": 4}
    match = run(matches.stop(match))
    assert (match.status, match.ending) == ("finished", "stopped")
    assert list(match.games.values_list("termination", "result", "rated")) == [("aborted", "*", False)] * 2
    with pytest.raises(NotAllowed, match="finished"):
        matches.resume(match)


@playing
def test_a_pause_that_is_lifted_at_once_loses_no_game():
    match = begin("random", "greedy", games_per_pairing=4, parallel=2)
    assert run(matches.resume(matches.pause(match))).games_finished == 4


@playing
def test_the_preflight_is_paid_from_the_budget_and_names_each_model(fake):
    match = play("jev", GPT, preflight=True, max_moves=1)
    assert match.status == "finished"
    assert "3 of 3 positions, as jev-1.14.0" in match.preflight_notes[0]
    assert (match.calls.filter(purpose="preflight").count(), match.calls.count()) == (6, 8)
    assert Meter.objects.get(key=match.key).used == sum(call.cost_nanos for call in Call.objects.all())


@playing
@pytest.mark.parametrize(("fault", "reason"), [("starved", "runs out of tokens"), ("bad_key", "key")])
def test_the_preflight_stops_a_starved_or_misconfigured_player_before_any_game(fake, fault, reason):
    fake.always(fault, GPT)
    match = play("jev", GPT, preflight=True, games_per_pairing=100, max_moves=1)
    assert (match.status, match.games.begun().count()) == ("paused", 0)
    assert reason in match.pause_reason
    assert run(matches.resume(match)).games.begun().count() == 0
    fake.heal()
    assert run(matches.resume(match)).games_finished == 100


@playing
def test_a_model_that_only_plays_badly_passes_the_preflight(fake):
    fake.always("illegal")
    match = play(GPT, "random", preflight=True, max_moves=1)
    assert match.status == "finished"
    assert "0 of 3" in match.preflight_notes[0]


@playing
def test_a_quote_errs_high_then_learns_from_games_played(fake):
    pair = players(GPT, "random")
    draft = matches.create(Match(games_per_pairing=4, max_moves=30, budget_usd=20), pair)
    before = quote(draft, pair)
    assert not fake.requests
    spent = sum(call.cost_usd for call in play(GPT, "random", games_per_pairing=4, max_moves=30).calls)
    assert spent < before.cost_usd < 2.5 * spent
    assert quote(draft, pair).cost_usd == pytest.approx(spent, rel=0.15)


@playing
def test_a_short_budget_buys_the_finished_games_that_were_quoted(fake):
    terms = {"games_per_pairing": 10, "max_moves": 8}
    budget = 4.5 * quote(Match(**terms), players(GPT, "random")).per_game_usd
    match = play(GPT, "random", budget_usd=budget, **terms)
    assert match.out_of_money
    assert match.games_finished >= 4
    assert match.games.begun().unfinished().count() == 1
    assert run(matches.resume(match, budget_usd=5)).games_finished == 10


def test_a_quote_gives_the_precision_of_the_games_that_the_budget_covers(roster, fake):
    pair = players("jev", GPT)
    rich, poor, broke = (quote(Match(games_per_pairing=400, budget_usd=usd), pair) for usd in (500, 5, 0))
    assert (rich.games_affordable, round(rich.elo_margin)) == (400, 34)
    assert poor.games_affordable == int(5 / poor.per_game_usd)
    assert poor.elo_margin > 2 * rich.elo_margin
    assert "pauses when it runs out" in " ".join(poor.sentences)
    assert broke.elo_margin is None


@pytest.mark.parametrize(
    ("slugs", "terms", "problem"),
    [
        (["random"], {}, "from 2 to"),
        (["random", "greedy", "random"], {}, "may enter once"),
        (["random", "jev"], {}, "TYPESAFE_API_KEY"),
        (["random", "greedy"], {"games_per_pairing": 0}, "Games"),
        (["random", "greedy"], {"budget_usd": float("nan")}, "budget"),
        (["random", "greedy"], {"budget_usd": -1}, "Budget"),
        (["random", "greedy"], {"protocol": "telepathy"}, "Protocol"),
        (["random", "greedy"], {"start": "fen", "start_fen": "x"}, "not a FEN"),
        (["random", "greedy"], {"start": "book", "max_moves": 2}, "must be higher"),
        (["random", "greedy"], {"sprt": True, "sprt_elo0": 90}, "lower one first"),
        (["random", "greedy", "search"], {"sprt": True}, "two players"),
        (["random", "greedy", "search"], {"games_per_pairing": 9000}, "at most 10,000"),
    ],
)
def test_bad_terms_are_refused_and_nothing_is_saved(roster, slugs, terms, problem):
    with pytest.raises(NotAllowed, match=problem):
        begin(*slugs, **terms)
    assert not Match.objects.exists()
    assert not Job.objects.exists()


def test_only_staff_start_paid_matches_unless_the_site_allows_it(roster, fake, alice, operator, settings):
    with pytest.raises(NotAllowed, match="Only staff"):
        begin("jev", "random", creator=alice)
    assert begin("jev", "random", creator=operator).budget_usd == 5
    settings.PLAYERS_START_PAID_MATCHES = True
    match = begin("jev", "random", creator=alice, budget_usd=1000)
    assert match.budget is None
    with pytest.raises(NotAllowed, match="daily caps"):
        matches.resume(matches.pause(match), budget_usd=1000)


@playing
def test_a_players_game_draws_on_their_allowance(fake, alice, settings):
    settings.PERSON_DAILY_CAP_USD = 0
    match = run(matches.start_game(*players(GPT, "random"), alice).match)
    assert (match.status, fake.requests) == ("paused", [])
    assert "Your allowance" in match.pause_reason


def test_a_player_can_run_only_so_much_at_once(roster, alice):
    with pytest.raises(NotAllowed, match="more than 100"):
        begin("random", "greedy", creator=alice, games_per_pairing=101)
    first = matches.pause(begin("random", "greedy", creator=alice))
    begin("random", "greedy", creator=alice)
    with pytest.raises(NotAllowed, match="as many matches"):
        matches.resume(first)
    for _ in range(5):
        matches.start_game(*players("random", "greedy"), alice)
    with pytest.raises(NotAllowed, match="as many games"):
        matches.start_game(*players("random", "greedy"), alice)


@playing
def test_a_server_pauses_a_match_whose_command_was_killed_and_can_take_it_over():
    match = matches.start(matches.create(Match(max_moves=2), players("random", "greedy")), attended=True)

    def watched():
        asyncio.run(orphans.watch(Lease(f"orphan.{match.pk}", 0, 0)))
        return Match.objects.get()

    assert watched().status == "running"
    Job.objects.update(lease_until=timezone.now() - 2 * orphans.GRACE)
    assert (watched().status, match.games.live().count()) == ("paused", 0)
    matches.resume(match)
    assert not Job.objects.filter(attended=True).exists()
    assert run(match).games_finished == 10
