import csv
import io
import json

import pytest
from asgiref.sync import sync_to_async
from django.db import connections
from django.urls import reverse

from arena.models import Match
from arena.reports import batches
from live import exports
from live.db import in_db
from tests.arena.stored import FOOLS_MATE, entry, match_of, store_game, store_series

pytestmark = pytest.mark.django_db


@pytest.fixture
def match():
    sly, bot = entry("sly", name='=HYPERLINK("x")', version="@cmd"), entry("random", "bot")
    match = match_of(sly, bot)
    store_game(match, sly, bot, "0-1", FOOLS_MATE, material=-3, white_side={"cost_usd": 0.5})
    store_game(match, bot, sly, "0-1", FOOLS_MATE)
    return match


def fetch(client, name, *args, **query):
    response = client.get(reverse(f"arena:{name}", args=args), query)
    assert response.streaming
    assert response["Content-Disposition"].startswith("attachment")
    return response.getvalue().decode()


def test_csv_cells_stay_text_and_numbers_stay_numbers(client, match):
    first, second = csv.DictReader(io.StringIO(fetch(client, "match_export", match.pk, "csv")))
    assert first["white_name"] == second["black_name"] == '\'=HYPERLINK("x")'
    assert (first["white_version"], first["material"], first["white_cost_usd"]) == ("'@cmd", "-3", "0.5")


def test_a_result_is_not_one_that_a_spreadsheet_would_take_for_a_date(client, match):
    first, _ = csv.DictReader(io.StringIO(fetch(client, "match_export", match.pk, "csv")))
    assert first["white_points"] == "0"
    assert "result" not in first


def test_the_bundle_holds_the_moves_and_the_report(client, match):
    bundle = json.loads(fetch(client, "match_export", match.pk, "json"))
    assert bundle["games"][0]["moves"] == "f2f3 e7e5 g2g4 d8h4"
    assert bundle["report"]["games"] == 2


def test_exports_take_the_filters_of_the_history(client, match):
    (won,) = json.loads(fetch(client, "games_export", "json", player="sly", outcome="won"))["games"]
    assert (won["number"], won["result"]) == (2, "0-1")
    assert fetch(client, "games_export", "pgn").count("[Event ") == 2
    assert fetch(client, "game_pgn", won["id"]).count("[Event ") == 1
    assert json.loads(fetch(client, "games_export", "json", hints="flags")) == {"games": []}
    assert client.get(reverse("arena:games_export", args=["csv"]), {"player": "nobody"}).status_code == 400


def test_a_draft_has_no_export(client, match):
    Match.objects.update(status="draft")
    assert client.get(reverse("arena:match_export", args=[match.pk, "json"])).status_code == 404


@pytest.mark.parametrize("kind", ["pgn", "csv", "json"])
def test_queries_go_by_the_batch_and_not_by_the_game(client, django_assert_max_num_queries, kind):
    store_series(entry("a"), entry("b"), "WDL" * 10)
    # Two for the games, and two for the throttle.
    with django_assert_max_num_queries(4):
        fetch(client, "games_export", kind)


async def test_under_asgi_a_download_leaves_in_pieces(async_client, transactional_db, monkeypatch):
    monkeypatch.setattr(exports, "CHUNK_CHARACTERS", 1000)
    monkeypatch.setattr(batches, "GAMES_A_BATCH", 4)
    await in_db(lambda: store_series(entry("a"), entry("b"), "WDL" * 5))
    response = await async_client.get(reverse("arena:games_export", args=["json"]))
    assert response.is_async
    chunks = [chunk async for chunk in response]
    await sync_to_async(connections.close_all)()
    assert len(chunks) > 5
    assert len(json.loads(b"".join(chunks))["games"]) == 15
