"""History, ladders, profiles and exports, as a visitor sees them."""

import csv
import io
import json
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from jevpardy.models import Attempt
from jevpardy.recaps import Timeline
from jevpardy.rooms import seating
from players.models import Player, User
from tests.jevpardy.table import finish

pytestmark = pytest.mark.usefixtures("clues", "roster")


def finished_game(user, *, wins=True, response="an answer", clues=5, **terms):
    room = seating.open_room(user.player, seating.Terms(Player.objects.get(slug="local-llm"), None, **terms))
    return finish(room, wins=wins, response=response, clues=clues)


def listed(client, **query):
    return list(client.get("/jevpardy/games/", query).context["rooms"])


def body(response):
    return b"".join(response.streaming_content).decode()


@pytest.mark.parametrize(
    "address", ["/", "/jevpardy/", "/jevpardy/games/", "/jevpardy/leaderboard/", "/jevpardy/daily/"]
)
def test_a_fresh_site_invents_no_games(client, address):
    page = client.get(address)
    assert page.status_code == 200
    assert "game-list" not in page.text
    assert "<table" not in page.text


def test_history_filters(client, alice, bob, monkeypatch):
    now = timezone.now()
    with monkeypatch.context() as patch:
        patch.setattr(timezone, "now", lambda: now - timedelta(days=8))
        old = finished_game(alice)
    lost, rebounds = finished_game(bob, wins=False), finished_game(alice, rules="rebounds")
    assert listed(client) == [rebounds, lost, old]
    assert listed(client, player="ALICE") == [rebounds, old]
    assert listed(client, player="alice", span="week") == [rebounds]
    assert listed(client, player="nobody") == []
    assert listed(client, rules="rebounds") == [rebounds]
    assert listed(client, winner="machines") == [lost]
    assert listed(client, contender=lost.seats.first().contender_id) == [lost]
    assert "cannot apply" in client.get("/jevpardy/games/", {"before": "9" * 30}).text


def test_part_of_a_name_is_answered_with_those_who_have_played(client, alice):
    User.objects.create_user("alicia")
    game = finished_game(alice)

    page = client.get("/jevpardy/games/", {"player": "LIC", "span": "week"}).text

    assert 'Did you mean <a href="?player=alice&amp;span=week">alice</a>?' in page
    assert listed(client, player="alice", span="week") == [game]
    assert "Did you mean" not in client.get("/jevpardy/games/", {"player": "alice", "rules": "daily"}).text


def test_history_pages_reach_every_game_once(client, alice):
    games = [finished_game(alice, clues=1) for _ in range(23)]
    first = client.get("/jevpardy/games/").context
    second = client.get("/jevpardy/games/", {"before": first["page"].older}).context
    assert [*first["rooms"], *second["rooms"]] == games[::-1]
    back = client.get("/jevpardy/games/", {"after": second["page"].newer}).context
    assert (list(back["rooms"]), back["page"].newer) == (list(first["rooms"]), None)
    assert not any([first["page"].newer, second["page"].older, second["filtered"]])


def test_the_front_page_follows_live_games_and_leads_back_to_your_own(client, alice, bob):
    assert "/jevpardy/now/" in client.get("/").text
    address = seating.open_room(alice.player, seating.Terms(None, None)).get_absolute_url()
    assert address in client.get("/jevpardy/now/").text
    for user, button in ((alice, "Carry on with your game"), (bob, "Play Jevpardy")):
        client.force_login(user)
        assert button in client.get("/").text


def test_signing_in_from_the_header_leads_back_to_the_same_page(client):
    link = '"/accounts/login/?next=/jevpardy/games/%3Frules%3Ddaily"'
    assert link in client.get("/jevpardy/games/", {"rules": "daily"}).text


def test_a_replay_says_why_a_game_was_not_rated(client, alice, bob):
    assert "Why unrated?" not in client.get(finished_game(alice).get_absolute_url()).text
    short = finished_game(bob, clues=2)
    assert "5 clues that none of its players had seen" in client.get(short.get_absolute_url()).text
    short.seats.exclude(player=bob.player).update(failures=1)
    assert "had to sit out" in client.get(short.get_absolute_url()).text


def test_your_own_row_is_always_on_the_ladder(client, alice):
    finished_game(alice, wins=False)
    for number in range(26):
        finished_game(User.objects.create_user(f"rival{number}"))
    client.force_login(alice)
    rows = client.get("/jevpardy/leaderboard/").context["rows"]
    ranks = {
        row["name"]: row["rank"]
        for row in json.loads(body(client.get("/jevpardy/leaderboard.json")))["standings"]
    }
    assert (rows[-1]["standing"].contender.player.name, rows[-1]["rank"]) == ("alice", ranks["alice"])
    assert len(rows) == 26


def test_pages_make_as_many_queries_for_many_games_as_for_few(client, alice):
    client.force_login(alice)

    def queries(room):
        counts = []
        for address in (
            *(
                "/",
                "/jevpardy/",
                "/jevpardy/games/",
                "/jevpardy/games/?player=alice",
                "/jevpardy/leaderboard/",
            ),
            *(room.get_absolute_url(), f"/jevpardy/games/{room.code}.json", f"/players/{alice.player.slug}/"),
        ):
            with CaptureQueriesContext(connection) as captured:
                assert client.get(address).status_code == 200
            counts.append(len(captured))
        return counts

    few = queries(finished_game(alice, clues=1))
    for number in range(6):
        finished_game(User.objects.create_user(f"rival{number}"))
    assert queries(finished_game(alice, clues=15)) == few


def test_names_and_responses_stay_text(client, alice):
    Player.objects.filter(user=alice).update(name="=1+<i>1")
    room = finished_game(alice, response="<script>x</script>")
    for address in ("/", "/jevpardy/leaderboard/", room.get_absolute_url(), f"/players/{alice.player.slug}/"):
        page = client.get(address).text
        assert "=1+&lt;i&gt;1" in page
        assert "<i>1" not in page
        assert "<script>x" not in page
    for address in ("/jevpardy/games.csv", "/jevpardy/leaderboard.csv"):
        assert next(csv.DictReader(io.StringIO(body(client.get(address)))))["name"] == "'=1+<i>1"


def test_a_profile_shows_the_rating_over_time_and_the_best_categories(client, alice):
    rooms = [finished_game(alice), finished_game(alice)]
    page = client.get(f"/players/{alice.player.slug}/").text
    assert "the last 2 rated games" in page
    assert "at Jevpardy, with 2 of 2 won" in page
    assert rooms[0].squares.first().category in page


def test_deleting_an_account_leaves_its_games_whole(client, alice):
    room = finished_game(alice)
    alice.delete()
    page = client.get(room.get_absolute_url())
    assert [seat.score for seat in page.context["standings"]] == [1500, 0]
    assert "alice" not in page.text


def test_a_shared_link_carries_the_page_s_title_as_text(client):
    page = client.get("/jevpardy/games/", {"player": '"><b>'}).text
    assert '<meta property="og:title" content="Jevpardy games of &quot;&gt;&lt;b&gt;">' in page


def test_your_profile_has_a_fixed_address(client, alice):
    assert "login" in client.get("/me/").url
    client.force_login(alice)
    assert client.get("/me/").url == f"/players/{alice.player.slug}/"


def test_a_timeline_shows_an_unsure_ai_s_pacing_as_pacing():
    line = Timeline(Attempt(confident_at=None, out_at=4, pacing_seconds=3), scale=4)
    assert (line.thinking, line.paced) == (25, 100)
