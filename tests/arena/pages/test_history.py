import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.filters import GameFilter
from arena.models import Game, Match
from live.paging import PAGE_SIZE
from tests.arena.stored import entry, match_of, store_game, store_series

HTMX = {"HX-Request": "true", "HX-Target": "results"}


@pytest.fixture
def cast():
    """Games 1 to 4 are a's against b, 5 and 6 a's at high effort against c, and 7 is b's against c."""
    a, eager, b, c = entry("a"), entry("a", settings="effort=high"), entry("b"), entry("c")
    first = store_series(a, b, "WWDL")
    store_series(
        eager, c, "WL", match_of(eager, c, protocol="score", hints="flags"), fallbacks=1, rated=False
    )
    store_game(match_of(b, c, kind="game"), b, c, "*", status="playing", termination="", rated=False)
    store_game(first, a, b, "*", status="waiting")
    return {"a": a.pk, "eager": eager.pk, "b": b.pk, "first": first.pk}


def ids(page):
    return [row.pk for row in page.context["page"].rows]


def link(page, relation):
    found = re.search(rf'rel="{relation}" href="([^"]+)"', page.text)
    return found and page.request["PATH_INFO"] + unescape(found[1])


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ("", [7, 6, 5, 4, 3, 2, 1]),
        ("player=a", [6, 5, 4, 3, 2, 1]),
        ("player=a&outcome=won", [5, 2, 1]),
        ("player=b&outcome=lost", [2, 1]),
        ("against=a&outcome=won", [6, 4]),
        ("outcome=drawn", [3]),
        ("player=c&against=b", [7]),
        ("entry={eager}", [6, 5]),
        ("entry={a}&opponent={b}&outcome=lost", [4]),
        ("entry={eager}&opponent={b}", []),
        ("match={first}", [4, 3, 2, 1]),
        ("protocol=score&hints=flags", [6, 5]),
        ("termination=repetition", [3]),
        ("status=playing", [7]),
        ("fallbacks=with", [6, 5]),
        ("fallbacks=without&player=c", [7]),
        ("rated=1", [4, 3, 2, 1]),
        ("rated=0", [7, 6, 5]),
    ],
)
def test_the_page_and_the_exports_filter_alike(client, cast, query, numbers):
    every = list(Game.objects.order_by("pk").values_list("pk", flat=True))
    wanted = [every[number - 1] for number in numbers]

    page = client.get(f"/chess/history/?{query.format(**cast)}")

    assert ids(page) == wanted
    exported = GameFilter(page.wsgi_request.GET)
    assert exported.is_valid()
    assert [game.pk for game in exported.games().order_by("-pk")] == wanted


def test_paging_visits_every_game_once_and_comes_back(client):
    store_series(entry("a"), entry("b"), "W" * (2 * PAGE_SIZE + 3))
    store_series(entry("b"), entry("c"), "DD")
    pages = [client.get("/chess/history/?player=a")]
    while older := link(pages[-1], "next"):
        pages.append(client.get(older))

    wanted = Game.objects.played_by(entry("a").player).order_by("-pk")
    assert [pk for page in pages for pk in ids(page)] == [game.pk for game in wanted]
    assert ids(client.get(link(pages[2], "prev"))) == ids(pages[1])
    top = client.get(link(pages[1], "prev"))
    assert ids(top) == ids(pages[0])
    assert not link(top, "prev")


def test_htmx_gets_the_list_alone_with_its_title(client, cast):
    fragment = client.get("/chess/history/?player=a&against=b", headers=HTMX)

    assert "<html" not in fragment.text
    assert "<title>Chess games of a against b · Jev Arena</title>" in fragment.text
    assert "HX-Request" in fragment["Vary"]


def test_empty_fields_are_dropped_from_the_address(client, cast):
    assert client.get("/chess/history/?player=a&against=&rated=").url == "/chess/history/?player=a"


@pytest.mark.parametrize("query", ["player=nobody", "entry=x", f"match={10**30}", "rated=maybe"])
def test_a_bad_filter_is_explained_and_lists_nothing(client, cast, query):
    page = client.get(f"/chess/history/?{query}")

    assert page.status_code == 400
    assert "cannot apply" in page.text
    assert "/chess/games/" not in page.text


@pytest.mark.parametrize("cursor", ["before=x", "after=-1", "before=%C2%B2", f"after={10**30}"])
def test_a_bad_cursor_shows_the_first_page(client, cast, cursor):
    assert len(ids(client.get(f"/chess/history/?{cursor}"))) == 7


def test_match_history_leaves_out_drafts_and_lone_games(client, cast):
    match_of(entry("b"), entry("c"), status="draft")

    assert len(ids(client.get("/chess/history/matches/"))) == 2
    assert ids(client.get("/chess/history/matches/?player=b")) == [cast["first"]]
    assert "No matches fit" in client.get("/chess/history/matches/?status=paused").text


@pytest.mark.parametrize(
    "address",
    [
        "/chess/",
        "/chess/history/",
        "/chess/history/?player=a&against=b&rated=1",
        "/chess/history/matches/?player=a",
        "/admin/arena/game/",
        "/admin/arena/match/",
    ],
)
def test_queries_do_not_grow_with_the_games(admin_client, address):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert admin_client.get(address).status_code == 200
        return [query["sql"] for query in captured]

    store_series(entry("a"), entry("b"), "WL")
    few = queries()
    for _ in range(15):
        store_series(entry("a"), entry("b"), "WL")
    many = queries()

    assert len(many) == len(few)
    assert not [sql for sql in many if "COUNT(" in sql and "LIMIT" not in sql]


@pytest.mark.parametrize("model", [Game, Match])
def test_the_admin_finds_a_row_by_id_and_changes_nothing(admin_client, cast, model):
    row, home = model.objects.first(), f"/admin/arena/{model._meta.model_name}/"

    assert list(admin_client.get(home, {"q": row.pk}).context["cl"].result_list) == [row]
    assert not admin_client.get(home, {"q": "9" * 40}).context["cl"].result_list
    assert admin_client.get(f"{home}{row.pk}/change/").status_code == 200
    for page in ("add/", f"{row.pk}/change/", f"{row.pk}/delete/"):
        assert admin_client.post(home + page).status_code == 403


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("player=greedy&outcome=won&termination=checkmate", "games won by Greedy (checkmate)"),
        ("outcome=lost&protocol=blind", "games lost by White under the blind protocol"),
        ("against=greedy&outcome=won", "games won by an opponent against Greedy"),
    ],
)
def test_a_shared_list_says_what_it_holds(client, query, title):
    assert f'og:title" content="Chess {title}"' in client.get(f"/chess/history/?{query}").text
