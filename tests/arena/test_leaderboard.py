import asyncio
import csv
import io
import json
import re
from html import unescape

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from arena import backlog
from arena.followups import queue_followups
from arena.models import Entry, Game, Match, Rating
from arena.organising import matches
from arena.ratings.history import elo_over_time
from arena.ratings.refit import ANCHORS, current_ratings
from arena.ratings.store import rebuild
from live.db import in_db
from live.models import Job
from players.models import Player
from tests.arena.playing import begin
from tests.arena.stored import entry, store_series

pytestmark = pytest.mark.django_db

BOARD = "/chess/leaderboard/"


@pytest.fixture
def greedy():
    return entry("greedy", "bot", name="Greedy")


@pytest.fixture
def alpha():
    return entry("alpha", name="Alpha")


def person(user):
    player, _ = Player.objects.get_or_create(
        user=user, defaults={"slug": user.username, "name": user.username, "vendor": "person"}
    )
    return Entry.objects.create(player=player)


def rating(of, with_fallbacks=False):
    return Rating.objects.get(entry=of, with_fallbacks=with_fallbacks)


def stored():
    return [{**row, "id": None} for row in Rating.objects.order_by("entry", "with_fallbacks").values()]


def test_an_even_score_against_a_bot_earns_its_rating(greedy, alpha):
    store_series(alpha, greedy, "WLD" * 10)
    assert rebuild() == 2
    assert rating(greedy).elo == rating(alpha).elo == ANCHORS["greedy"]
    assert rating(alpha).low < rating(alpha).elo < rating(alpha).high
    assert rating(greedy).basis == "anchor"


def test_hints_and_versions_are_rated_apart(greedy, alpha):
    hinted, newer = entry("alpha", hints="flags"), entry("alpha", version="alpha-2")
    for each, outcomes in ((alpha, "LLLD"), (hinted, "WWWD"), (newer, "WL")):
        store_series(each, greedy, outcomes)
    rebuild()
    assert rating(alpha).elo < rating(newer).elo < rating(hinted).elo


def test_games_with_a_fallback_are_left_out_but_their_rate_is_shown(client, greedy, alpha):
    store_series(alpha, greedy, "WD")
    for _ in range(2):
        store_series(alpha, greedy, "L", white_side={"fallbacks": 5})
    rebuild()
    assert (rating(alpha).games, rating(alpha, with_fallbacks=True).games) == (2, 4)
    assert rating(alpha).elo > rating(alpha, with_fallbacks=True).elo
    assert "25%<small>in 2 games" in client.get(BOARD).text
    assert "1–1–2" in client.get(BOARD, {"fallbacks": "counted"}).text


def test_unfair_games_count_in_neither_view(greedy, alpha):
    spoiled = {"white_side": {"fallbacks": 1}}
    store_series(alpha, alpha, "W", **spoiled)
    store_series(alpha, greedy, "W", start_fen="4k3/8/8/8/8/8/1Q6/4K3 w - - 0 1", **spoiled)
    rebuild()
    assert {each.basis for each in Rating.objects.filter(entry=alpha)} == {"no_games"}


def test_entries_with_no_path_to_a_bot_are_said_to_have_none(client, greedy, alpha):
    beta = entry("beta")
    store_series(alpha, beta, "WWL")
    rebuild()
    assert (rating(alpha).elo, rating(alpha).games) == (None, 3)
    assert "Not connected to an anchor" in client.get(BOARD).text
    store_series(beta, greedy, "WL")
    rebuild()
    assert rating(alpha).elo > rating(beta).elo


def test_a_person_is_rated_without_moving_any_machine(greedy, alpha, alice):
    store_series(alpha, greedy, "WLWD")
    rebuild()
    before = rating(alpha)
    store_series(her := person(alice), alpha, "W" * 12)
    rebuild()
    assert (rating(alpha).elo, rating(alpha).low, rating(alpha).games) == (before.elo, before.low, 4)
    assert rating(her).low > before.elo
    assert rating(her).high is None


def test_the_order_of_games_changes_nothing(greedy, alpha):
    series = [(alpha, greedy, "WWLD"), (entry("beta"), alpha, "DWWL"), (entry("beta"), greedy, "LW")]
    results = []
    for order in (1, -1):
        Match.objects.all().delete()
        assert rebuild() == 0
        for first, second, outcomes in series[::order]:
            store_series(first, second, outcomes[::order])
            rebuild()
        results.append(stored())
    assert results[0] == results[1]


def test_a_cost_that_is_not_known_is_not_zero(client, greedy, alpha):
    store_series(alpha, greedy, "W", white_side={"unpriced_calls": 1})
    rebuild()
    assert rating(alpha).cost_usd_a_move is None
    assert ">unknown<" in client.get(BOARD).text


async def test_finished_games_share_one_background_refit_that_a_rebuild_confirms(runner):
    @transaction.atomic
    def finish_games():
        store_series(entry("alpha"), entry("greedy", "bot"), "WWDL")
        for game in Game.objects.all():
            queue_followups(game)
        return Job.objects.count()

    for round_number in (1, 2):
        jobs = await in_db(finish_games)
        assert jobs == round_number
        async with asyncio.timeout(30):
            while await in_db(backlog.is_waiting, "ratings"):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
    in_background = await in_db(stored)
    await in_db(Rating.objects.all().delete)
    await in_db(rebuild)
    assert await in_db(stored) == in_background
    assert {row["wins"] + row["draws"] + row["losses"] for row in in_background} == {8}


def test_a_parked_refit_is_tried_again_by_the_next_game(greedy, alpha):
    game = store_series(alpha, greedy, "W").games.get()
    queue_followups(game)
    Job.objects.update(state=Job.State.PARKED)
    queue_followups(game)
    assert Job.objects.get().state == Job.State.ACTIVE
    assert not Rating.objects.exists()


def test_filters_keep_the_bots_as_yardsticks(client, greedy, alpha):
    store_series(alpha, greedy, "WL")
    store_series(entry("beta", name="Beta", protocol="score", hints="flags"), greedy, "WL")
    rebuild()
    for query in ({"protocol": "score"}, {"hints": "flags"}):
        page = client.get(BOARD, query).text
        assert ["Alpha" in page, "Beta" in page, "Greedy" in page] == [False, True, True]
    assert client.get(BOARD, {"protocol": "psychic"}).status_code == 400


@pytest.mark.parametrize("query", [{}, {"fallbacks": "counted"}])
def test_a_ratings_link_lists_exactly_its_games(client, greedy, alpha, alice, query):
    store_series(alpha, greedy, "WWL")
    store_series(alpha, greedy, "L", white_side={"fallbacks": 1})
    store_series(alpha, person(alice), "WL")
    rebuild()
    page = client.get(BOARD, query)
    links = {unescape(link) for link in re.findall(r'href="([^"]*\?entry=[^"]*)"', page.text)}
    listed = {link: len(client.get(link).context["page"].rows) for link in links}
    for line in [*page.context["machines"], *page.context["people"]]:
        assert listed[line.games_url] == line.rating.games
    assert {count for link, count in listed.items() if "opponent" in link} == {4 if query else 3}


def test_the_chart_marks_what_nothing_cheaper_beats(client, greedy):
    for slug, outcomes, cost in (("cheap", "WWWL", 0.001), ("dear", "WWL", 1), ("best", "WWWWWWL", 5)):
        for outcome in outcomes:
            store_series(entry(slug), greedy, outcome, white_side={"cost_usd": cost})
    rebuild()
    points = sorted(client.get(BOARD).context["chart"].points, key=lambda point: point.x)
    assert [(point.line.rating.entry.player.slug, point.best_value) for point in points] == [
        ("greedy", False),
        ("cheap", True),
        ("dear", False),
        ("best", True),
    ]


def test_the_page_makes_the_same_queries_at_any_size_and_shows_your_own_row(
    client, greedy, alice, django_user_model
):
    def queries():
        rebuild()
        with CaptureQueriesContext(connection) as captured:
            page = client.get(BOARD)
        return len(captured), page

    client.force_login(alice)
    store_series(person(alice), greedy, "WLLL")
    for number in range(24):
        store_series(person(django_user_model.objects.create(username=f"p{number}")), greedy, "WWL")
        store_series(entry(f"model-{number}"), greedy, "WL")
        if number == 11:
            few, _ = queries()
    many, page = queries()
    assert few == many
    assert page.context["people"][-1].rank == 25
    assert 'class="mine"' in page.text


def test_a_fresh_site_invents_nothing(client):
    assert "Nobody is rated yet" in client.get(BOARD).text


def test_the_exports_hold_the_same_figures_and_names_stay_text(client, greedy):
    store_series(entry("sly", name="=1+1<b>"), greedy, "WWL")
    rebuild()
    body = {
        kind: client.get(reverse("arena:leaderboard_export", args=[kind])).getvalue()
        for kind in ("csv", "json")
    }
    first = next(csv.DictReader(io.StringIO(body["csv"].decode())))
    best = json.loads(body["json"])["ratings"][0]
    assert (first["name"], best["name"]) == ("'=1+1<b>", "=1+1<b>")
    assert int(first["elo"]) == best["elo"] == rating(entry("sly")).elo
    assert "=1+1<b>" not in client.get(BOARD).text


def test_a_match_stopped_before_any_move_puts_nobody_on_the_board(roster, fake):
    matches.stop(begin("jev", "gpt-5.4-mini"))
    assert list(current_ratings()) == []


def test_a_profile_s_elo_over_time_follows_the_results_to_today_s_rating(client, alpha, greedy):
    store_series(alpha, greedy, "LLDLWWWW")
    rebuild()
    elos, games = elo_over_time(alpha.pk)
    assert (games, round(elos[-1])) == (8, rating(alpha).elo)
    assert elos[3] < ANCHORS["greedy"] < elos[-1]
    assert "Elo over time" in client.get(f"/players/{alpha.player.slug}/").text
