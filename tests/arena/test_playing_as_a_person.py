import asyncio
import json
from datetime import timedelta

import pytest
from django.urls import reverse

from arena.errors import NotAllowed
from arena.models import Game
from arena.organising import matches
from arena.refereeing import events, people, play
from live import hub
from live.db import in_db
from live.runner import Runner
from players.models import Player
from tests.arena.playing import begin, players, replayed, run

pytestmark = pytest.mark.usefixtures("transactional_db", "roster")


@pytest.fixture
def game(alice, roster, monkeypatch):
    monkeypatch.setattr(play, "PACE_SECONDS", 0)
    return matches.start_game(alice.player, *players("random"), alice)


def serve_until(game, wanted):
    """Runs jobs as a freshly started server would, and returns the events up to the wanted one."""

    async def watch():
        heard, queue = [], asyncio.Queue()
        await hub.subscribe(game.key, queue.put)
        server = asyncio.create_task(Runner().run())
        try:
            while not heard or not wanted(heard[-1]):
                heard.append(json.loads(await asyncio.wait_for(queue.get(), 20)))
            await in_db(lambda: None)
        finally:
            await hub.unsubscribe(game.key, queue.put)
            server.cancel()
            await asyncio.wait([server])
        return heard

    heard = asyncio.run(watch())
    game.refresh_from_db()
    return heard


def ended(event):
    return event["type"] == "end"


def test_a_person_plays_on_across_restarts_and_resigns(game, alice):
    people.submit_move(game.pk, alice.pk, 1, "g1f3")
    heard = serve_until(game, lambda event: event["game"]["plies"] == 2)
    assert [(event["type"], event["step"]) for event in heard] == [("thinking", 0), ("move", 1), ("move", 2)]
    assert [event["move"] for event in heard[1:]] == events.snapshot(game)["moves"]
    people.submit_move(game.pk, alice.pk, 3, "f3g1")
    serve_until(game, lambda event: event["game"]["plies"] == 4)
    people.resign(game.pk, alice.pk)
    serve_until(game, ended)
    replayed(game)
    assert (game.result, game.termination, game.rated, game.match.status) == (
        "0-1",
        "resignation",
        True,
        "finished",
    )


@pytest.mark.parametrize(
    ("ply", "uci"), [(1, "e2e5"), (1, "0000"), (1, ["e2e4"]), (2, "e2e4"), (None, "e2e4")]
)
def test_a_bad_move_changes_nothing(game, alice, ply, uci):
    with pytest.raises(NotAllowed):
        people.submit_move(game.pk, alice.pk, ply, uci)
    assert Game.objects.get().request == ""


def test_a_second_move_for_one_ply_is_refused(game, alice):
    people.submit_move(game.pk, alice.pk, 1, "e2e4")
    with pytest.raises(NotAllowed, match="not your turn"):
        people.submit_move(game.pk, alice.pk, 1, "d2d4")


def test_nobody_else_can_move_or_resign(game, bob):
    for user_id in (bob.pk, None):
        with pytest.raises(NotAllowed, match="not playing"):
            people.submit_move(game.pk, user_id, 1, "e2e4")
        with pytest.raises(NotAllowed, match="not playing"):
            people.resign(game.pk, user_id)


def test_nobody_can_be_entered_by_someone_else_or_in_a_match(alice, bob):
    with pytest.raises(NotAllowed, match="of their own"):
        matches.start_game(alice.player, *players("random"), bob)
    with pytest.raises(NotAllowed, match="of their own"):
        begin(alice.player.slug, "random", creator=alice)


def test_a_banned_person_cannot_move_on_a_socket_that_is_still_open(game, alice):
    Player.objects.filter(user=alice).update(enabled=False)
    with pytest.raises(NotAllowed, match="no longer"):
        people.submit_move(game.pk, alice.pk, 1, "e2e4")


def test_a_persons_download_holds_their_games(game, alice, client):
    people.submit_move(game.pk, alice.pk, 1, "g1f3")
    serve_until(game, lambda event: event["game"]["plies"] == 2)
    client.force_login(alice)
    assert b"1. Nf3" in b"".join(client.get(reverse("download_account")))


def test_a_paused_game_takes_no_move_but_can_be_given_up(game, alice):
    matches.pause(game.match)
    assert serve_until(game, lambda event: True)[0]["game"]["pause_reason"] == "Paused by hand."
    with pytest.raises(NotAllowed, match="paused"):
        people.submit_move(game.pk, alice.pk, 1, "e2e4")
    people.resign(game.pk, alice.pk)
    serve_until(game, ended)
    assert (game.result, game.termination) == ("*", "aborted")


def test_an_abandoned_game_closes_by_itself_as_a_rated_loss(game, alice, monkeypatch):
    monkeypatch.setattr(play, "ABANDONED_AFTER", timedelta(seconds=0.2))
    people.submit_move(game.pk, alice.pk, 1, "e2e4")
    serve_until(game, ended)
    assert (game.result, game.termination, game.rated) == ("0-1", "abandoned", True)


@pytest.mark.parametrize("action", ["pause", "stop"])
def test_a_person_cannot_call_off_their_game_to_escape_a_loss(game, alice, client, action):
    client.force_login(alice)
    page = client.post(reverse(f"arena:match_{action}", args=[game.match_id]), follow=True)
    assert Game.objects.get().status == "playing"
    assert "resign" in str(*page.context["messages"])


def test_only_a_lone_game_is_paced(alice, monkeypatch):
    monkeypatch.setattr(play, "PACE_SECONDS", 3600)
    assert run(begin("random", "greedy")).status == "finished"
    monkeypatch.setattr(play, "PACE_SECONDS", 0.2)
    game = matches.start_game(*players("random", "greedy"), alice, max_moves=1)
    serve_until(game, ended)
    assert game.finished_at - game.started_at > timedelta(seconds=0.39)
    assert game.moves.count() == 2
