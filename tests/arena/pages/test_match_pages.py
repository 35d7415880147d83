import re
from html import unescape

import pytest

from arena import showcase
from arena.models import Game, Match
from arena.reports.figures import points
from tests.arena.playing import MATE_IN_ONE_FEN, begin, run
from tests.arena.stored import entry, match_of, store_game, store_series

TERMS = {
    "first": "greedy",
    "opponents": ["random"],
    "protocol": "choice",
    "hints": "none",
    "on_invalid": "fallback",
    "games_per_pairing": 4,
    "parallel": 2,
    "max_moves": 3,
    "start": "standard",
    "seed": 7,
    "sprt_elo0": 0,
    "sprt_elo1": 50,
}


@pytest.fixture
def as_staff(client, staff):
    client.force_login(staff)
    return client


def draft(client, **changes):
    response = client.post("/chess/matches/new/", TERMS | changes)
    assert response.status_code == 302, response.context["form"].errors
    return Match.objects.latest("pk")


def steer(client, match, action, **data):
    page = client.post(f"/chess/matches/{match.pk}/{action}/", data, follow=True)
    match.refresh_from_db()
    return page


def test_every_setting_reaches_the_match(as_staff):
    settings = {
        "protocol": "score",
        "hints": "flags",
        "on_invalid": "forfeit",
        "games_per_pairing": 6,
        "parallel": 3,
        "max_moves": 40,
        "start": "fen",
        "start_fen": MATE_IN_ONE_FEN,
        "seed": 99,
        "budget_usd": 2.5,
        "preflight": True,
        "sprt": True,
        "sprt_elo0": -10,
        "sprt_elo1": 80,
    }

    match = draft(as_staff, **settings)

    assert {name: getattr(match, name) for name in settings} == settings
    again = as_staff.get(f"/chess/matches/{match.pk}/again/").context["form"]
    assert again.initial == settings | {"first": "greedy", "opponents": ["random"]}


def test_nothing_is_played_until_the_quote_is_accepted(as_staff, fake):
    match = draft(as_staff, first="jev", opponents=["gpt-5.4-mini"], max_moves=60)

    page = as_staff.get(f"/chess/matches/{match.pk}/")

    assert re.search(r"Estimated cost</dt><dd>\$0\.\d+", page.text)
    assert re.search(r"±\d+ Elo", page.text)
    assert not fake.requests
    assert not Game.objects.exists()
    steer(as_staff, match, "start")
    assert match.games.count() == 4
    assert "already started" in steer(as_staff, match, "start").text


@pytest.mark.parametrize(
    ("opponents", "kind", "slugs"),
    [
        (["random", "search"], "round_robin", ["greedy", "random", "search"]),
        (["random", "greedy"], "match", ["greedy", "random"]),
        (["greedy"], "match", ["greedy", "greedy"]),
    ],
)
def test_the_opponents_decide_the_kind(as_alice, opponents, kind, slugs):
    match = draft(as_alice, opponents=opponents)

    assert (match.kind, [player.slug for player in match.players]) == (kind, slugs)


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"opponents": []}, "Pick at least one opponent"),
        ({"opponents": ["jev"]}, "needs TYPESAFE_API_KEY in the environment"),
        ({"start": "fen", "start_fen": "nonsense"}, "That is not a FEN"),
        ({"games_per_pairing": 0}, "greater than or equal to 1"),
        ({"games_per_pairing": 500}, "Only staff can start more than"),
        ({"sprt_elo1": "nan"}, "Enter a number"),
        ({"seed": 10**30}, "less than or equal to"),
    ],
)
def test_bad_terms_are_refused_and_the_form_keeps_the_rest(as_alice, change, refusal):
    page = as_alice.post("/chess/matches/new/", TERMS | {"max_moves": 37} | change)

    assert refusal in page.text
    assert 'value="37"' in page.text
    assert not Match.objects.exists()


def test_paid_models_are_offered_only_to_those_who_may_enter_them(as_alice, fake, settings):
    page = as_alice.get("/chess/matches/new/")
    assert '<option value="jev" disabled>Jev (staff only)</option>' in page.text
    assert page.context["form"].initial["first"] == "local-llm"

    settings.PLAYERS_START_PAID_MATCHES = True
    assert as_alice.get("/chess/matches/new/").context["form"].initial["first"] == "jev"


def test_only_staff_can_give_a_match_a_budget(as_alice):
    match = draft(as_alice, budget_usd=1000)
    steer(as_alice, match, "start")
    steer(as_alice, match, "pause")

    assert "no budget to change" in steer(as_alice, match, "resume", budget_usd=1000).text
    assert (match.budget_usd, match.status) == (None, "paused")


def test_outsiders_may_watch_but_not_steer(client, alice, bob):
    client.force_login(alice)
    match = draft(client)
    client.force_login(bob)
    for page in ("", "again/"):
        assert client.get(f"/chess/matches/{match.pk}/{page}").status_code == 404
    assert steer(client, match, "start").status_code == 403

    running = begin("greedy", "random", creator=alice)
    assert "/pause/" not in client.get(f"/chess/matches/{running.pk}/").text
    for action in ("pause", "resume", "stop"):
        assert steer(client, running, action).status_code == 403
    client.logout()
    assert "/accounts/login/" in steer(client, running, "stop").redirect_chain[0][0]
    assert running.status == "running"


@pytest.mark.django_db(transaction=True)
def test_a_spent_budget_pauses_and_a_larger_one_resumes(as_staff, fake):
    match = draft(as_staff, first="jev", budget_usd=0)
    steer(as_staff, match, "start")
    run(match)
    assert "is used up" in as_staff.get(f"/chess/matches/{match.pk}/").text
    assert "must be a number" in steer(as_staff, match, "resume", budget_usd="-1").text

    steer(as_staff, match, "resume", budget_usd=1)
    run(match)

    page = as_staff.get(f"/chess/matches/{match.pk}/")
    assert "<b>4</b> of 4 games finished" in page.text
    assert page.context["spent_usd"] == pytest.approx(sum(call.cost_usd for call in match.calls))


@pytest.mark.django_db(transaction=True)
def test_a_failed_preflight_is_shown_and_can_be_skipped(as_staff, fake):
    fake.script("no_credit")
    match = draft(as_staff, first="gpt-5.4-nano", preflight=True)
    assert "tried on a few positions" in steer(as_staff, match, "start").text

    [finding] = run(match).preflight_notes
    page = unescape(as_staff.get(f"/chess/matches/{match.pk}/").text)
    assert f"<li>{finding}</li>" in page
    assert "Skip the preflight" in page

    steer(as_staff, match, "resume", skip_preflight="on")
    assert match.status == "running"


def test_a_lone_game_is_steered_from_its_board(as_alice):
    as_alice.post("/chess/", {"white": "random", "black": "greedy", "protocol": "choice", "hints": "none"})
    game = Game.objects.get()

    paused = steer(as_alice, game.match, "pause")
    assert paused.redirect_chain == [(f"/chess/games/{game.pk}/", 302)]
    assert "Paused by hand" in paused.text
    assert "Aborted" in steer(as_alice, game.match, "stop").text


def test_polling_brings_boards_only_when_they_change_and_reloads_on_a_new_status(client):
    match = begin("greedy", "random", games_per_pairing=4, parallel=2)
    page = client.get(f"/chess/matches/{match.pk}/").text
    poll = unescape(re.search(r'hx-get="([^"]+/progress/[^"]+)"', page)[1])
    assert page.count("data-live") == 2
    assert "chess-board" not in client.get(poll).text

    match.games.filter(number=1).update(status="finished", result="1-0")
    assert client.get(poll).text.count("data-live") == 1

    Match.objects.update(status="paused")
    assert client.get(poll)["HX-Refresh"] == "true"


def test_a_long_match_shows_its_live_boards_and_its_latest(client, monkeypatch):
    monkeypatch.setattr(showcase, "MOST_BOARDS", 3)
    match = store_series(entry("a"), entry("b"), "WWWWWW")
    match.games.filter(number=2).update(status="playing", result="*")

    assert [game.number for game in client.get(f"/chess/matches/{match.pk}/").context["games"]] == [2, 5, 6]


@pytest.mark.django_db(transaction=True)
def test_the_score_is_in_the_list_the_page_and_its_title(client):
    match = run(begin("search", "random", fen=MATE_IN_ONE_FEN, games_per_pairing=3))
    first = sum(game.points("white" if game.number % 2 else "black") for game in match.games.all())
    score = f"{points(first)}–{points(3 - first)}"

    assert first >= 2
    assert f">{score}</b>" in client.get("/chess/history/matches/").text
    assert f"<title>Shallow search vs Random, {score}:" in client.get(f"/chess/matches/{match.pk}/").text


def test_the_aborted_games_of_a_stopped_match_are_not_called_finished(as_staff):
    page = steer(as_staff, begin("greedy", "random", games_per_pairing=4), "stop").text

    assert ">Stopped</span>" in page
    assert "<b>0</b> of 4 games finished" in page
    assert "ended before any game had a result" in page


def test_a_budget_that_falls_short_is_a_warning_on_the_quote(as_staff, fake):
    match = draft(as_staff, first="gpt-5.4-mini", max_moves=60, budget_usd=0.001)

    page = as_staff.get(f"/chess/matches/{match.pk}/").text

    assert page.count("covers less than one game") == 1
    assert 'warning">The budget of $0.001 covers' in page


def test_a_game_links_to_those_beside_it_that_have_begun(client):
    first, second, _ = begin("greedy", "random", games_per_pairing=3, parallel=2).games.order_by("number")

    page = client.get(f"/chess/games/{second.pk}/").text

    assert f'<a href="/chess/games/{first.pk}/">← Previous</a>' in page
    assert "Next →" not in page


def test_boards_in_play_come_before_finished_ones(client, db):
    sides = entry("one"), entry("other")
    match = match_of(*sides, status="running", ending="")
    finished, playing = store_game(match, *sides, "1-0"), store_game(match, *sides, "*", status="playing")

    assert client.get(f"/chess/matches/{match.pk}/").context["games"] == [playing, finished]


@pytest.mark.parametrize(("ending", "finding"), [("sprt_h1", "50 Elo than 0"), ("sprt_h0", "0 Elo than 50")])
def test_an_early_stop_says_what_the_test_found(client, db, ending, finding):
    match = match_of(entry("one"), entry("other"), sprt=True, ending=ending)

    assert f"one’s lead likelier to be {finding}." in client.get(f"/chess/matches/{match.pk}/").text


@pytest.mark.parametrize(
    ("black", "fen", "reason"),
    [
        ("one", "", "one player had both sides"),
        ("other", MATE_IN_ONE_FEN, "it began from a given position"),
        ("other", "", "it ended before both sides had moved"),
    ],
)
def test_an_unrated_game_says_why(client, db, black, fen, reason):
    sides = entry("one"), entry(black)
    game = store_game(match_of(*sides, start_fen=fen), *sides, "0-1", rated=False)

    assert f"Unrated: {reason}." in client.get(f"/chess/games/{game.pk}/").text
