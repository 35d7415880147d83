import pytest
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.contrib.auth.models import AnonymousUser
from django.urls import path

from arena.organising import matches
from config.routing import CONSUMERS
from live.consumers import NOT_FOUND
from live.db import in_db
from tests.arena.playing import players

pytestmark = pytest.mark.django_db(transaction=True)

SOCKETS = URLRouter([path(address, consumer.as_asgi()) for address, consumer in CONSUMERS.items()])
E4 = {"type": "move", "ply": 1, "uci": "e2e4"}


@pytest.fixture
def game(alice, monkeypatch):
    monkeypatch.setattr("arena.refereeing.play.PACE_SECONDS", 0)
    return matches.start_game(alice.player, *players("greedy"), alice)


@pytest.fixture
async def connect():
    opened = []

    async def connect(address, user=None):
        socket = WebsocketCommunicator(SOCKETS, f"/ws/chess/{address}/")
        socket.scope["user"] = user or AnonymousUser()
        await socket.connect(10)
        opened.append(socket)
        return socket

    yield connect
    for socket in opened:
        await socket.disconnect()


async def next_of(socket, kind):
    while (event := await socket.receive_json_from(10))["type"] != kind:
        pass
    return event


async def test_the_seated_person_moves_and_a_visitor_sees_it(game, alice, connect, runner):
    seated, visitor = await connect(game.pk, alice), await connect(game.pk)
    assert len((await next_of(seated, "snapshot"))["legal"]) == 20
    assert "legal" not in await next_of(visitor, "snapshot")

    await seated.send_json_to(E4)

    assert (await next_of(visitor, "move"))["move"]["san"] == "e4"
    own, reply = await next_of(seated, "move"), await next_of(seated, "move")
    assert "legal" not in own
    assert "f1c4" in reply["legal"]

    await seated.send_json_to({"type": "resign"})
    ended = (await next_of(visitor, "end"))["game"]
    assert (ended["result"], ended["termination"]) == ("0-1", "resignation")


@pytest.mark.parametrize("message", [E4, {"type": "resign"}])
async def test_nobody_else_may_move_or_resign(game, bob, connect, message):
    for user in (None, bob):
        socket = await connect(game.pk, user)
        await socket.send_json_to(message)
        assert (await next_of(socket, "error"))["message"] == "You are not playing in this game."

    await in_db(game.refresh_from_db)
    assert not game.request


async def test_a_bad_message_is_refused_and_the_socket_lives_on(game, alice, connect):
    socket = await connect(game.pk, alice)
    for change, refusal in [
        ({"uci": "e2e5"}, "not a legal move"),
        ({"uci": ["e2e4"]}, "not a legal move"),
        ({"ply": 3}, "not your turn"),
        ({"type": "castle"}, "a move or a resignation"),
    ]:
        await socket.send_json_to(E4 | change)
        assert refusal in (await next_of(socket, "error"))["message"]

    await in_db(game.refresh_from_db)
    assert not game.request


async def test_a_small_board_gets_the_position_alone_and_takes_no_moves(game, alice, connect):
    socket = await connect(f"{game.pk}/board", alice)

    snapshot = await next_of(socket, "snapshot")
    await socket.send_json_to(E4)

    assert (snapshot["game"]["fen"], snapshot["check"], "moves" in snapshot) == (game.fen, False, False)
    assert (await next_of(socket, "error"))["message"] == "This page only watches."


async def test_an_unknown_game_closes_the_socket(connect):
    assert (await (await connect(404)).receive_output(10))["code"] == NOT_FOUND
