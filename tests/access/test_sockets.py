"""Every socket action against every role; origins; and what one client may hold and send."""

import asyncio
import contextlib
import json
from typing import get_args

import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator
from websockets.asyncio.client import connect

from arena.models import Game, Match
from arena.organising import matches
from config import routing
from config.asgi import pages
from jevpardy.models import Room
from jevpardy.rooms.messages import Action
from live.consumers import NOT_FOUND, TOO_FAST
from players.socket_guard import SIGNED_OUT
from tests.access.conftest import signed_in
from tests.access.table import SOCKETS
from tests.arena.playing import players
from tests.bots import Watcher

CHESS, BOARD, ROOM = list(SOCKETS)[:3]


@pytest.fixture
async def dial(transactional_db):
    """Opens a socket with a client's cookies, or returns None if it is turned away."""
    sockets, applications = [], []

    async def dial(path, client=None, **headers):
        applications[:] = applications or [routing.route(pages)]
        cookie = client.cookies.output(attrs=[], header="", sep=";") if client else ""
        headers = {"origin": "http://localhost", "cookie": cookie, **headers}
        pairs = [
            (name.replace("_", "-").encode(), value.encode()) for name, value in headers.items() if value
        ]
        socket = WebsocketCommunicator(applications[0], path, pairs)
        if (await socket.connect(30))[0]:
            sockets.append(socket)
            return socket

    yield dial
    for socket in sockets:
        with contextlib.suppress(asyncio.CancelledError):
            await socket.disconnect()


@pytest.fixture
def game(transactional_db, roster, alice):
    return matches.start_game(alice.player, *players("random"), alice)


async def heard(socket, *kinds):
    """The next event of these kinds, or the code with which the socket closed."""
    while "text" in (output := await socket.receive_output(30)):
        if (event := json.loads(output["text"]))["type"] in kinds:
            return event
    return output["code"]


async def refusal(socket, message):
    """A socket takes its messages in order, so any refusal comes before the snapshot."""
    await socket.send_json_to(message)
    await socket.send_json_to({"type": "sync"})
    if (event := await heard(socket, "error", "snapshot"))["type"] == "error":
        await heard(socket, "snapshot")
    return event.get("message")


async def everyone_at(dial, cast, path):
    """The player comes last, as only they can change the game."""
    sockets = {}
    for role in sorted(cast, key="player".__eq__):
        sockets[role] = await dial(path, await sync_to_async(signed_in)(cast[role]))
        await heard(sockets[role], "snapshot")
    return sockets


def test_the_table_has_every_socket_and_action():
    assert list(SOCKETS) == list(routing.CONSUMERS)
    actions = {get_args(action.model_fields["type"].annotation)[0] for action in get_args(Action)}
    assert actions | {"sync", "pong"} == {*SOCKETS[ROOM]}


@pytest.mark.parametrize("route", [CHESS, BOARD])
async def test_each_role_may_do_in_chess_what_the_table_says(dial, game, cast, route):
    sockets = await everyone_at(dial, cast, route.replace("<int:pk>", str(game.pk)))
    for action, roles in [*SOCKETS[route].items(), ("draw", ())]:
        for role, socket in sockets.items():
            message = {"type": action, "ply": 1, "uci": "e2e4"}
            assert bool(await refusal(socket, message)) != (role in roles), (role, action)
            if action == "sync":
                await heard(socket, "snapshot")


async def test_each_role_may_do_in_a_room_what_the_table_says(browse, dial, cast, monkeypatch):
    player = await (await browse(cast["player"])).new_game(by_invite="on")
    others = await everyone_at(dial, {**cast, "player": None}, ROOM.replace("<slug:code>", player.code))
    del others["player"]
    tried = {"sync"}

    async def all_try(phase, action, **fields):
        state = await player.phase(phase)
        square = state["clue"]["square"] if "clue" in state else None
        square = square or next((each["id"] for each in state["squares"] if not each["closed"]), 0)
        message = {"type": action, "square": square, "heat": state.get("heat"), **fields}
        for role, socket in others.items():
            problem = await refusal(socket, message)
            assert problem == (
                None if role in SOCKETS[ROOM][action] else "Only the players in this game can do that."
            )
        assert action == "pong" or await player.send(json.dumps(message)) is None
        tried.add(action)

    await all_try("lobby", "pong")
    await all_try("lobby", "start")
    await all_try("picking", "pick")
    await all_try("racing", "buzz", reaction=0.01)
    await all_try("answering", "answer", response="kumquat")
    await all_try("reveal", "next")
    await player.pick()
    await all_try("racing", "pass")
    assert tried == {*SOCKETS[ROOM]}


@pytest.mark.parametrize(
    "path", ["ws/other/", f"ws/chess/{'9' * 30}/", "ws/chess/0/board/", "ws/jevpardy/x/"]
)
async def test_any_other_address_is_not_found(dial, path):
    assert await heard(await dial(path)) == NOT_FOUND


@pytest.mark.parametrize(
    ("public", "origin", "welcome"),
    [
        ("", "http://127.0.0.1:8000", True),
        ("", "http://other.example.org", False),
        ("", "null", False),
        ("", "", False),
        ("https://arena.example.org", "https://arena.example.org", True),
        ("https://arena.example.org", "http://arena.example.org", False),
        ("https://arena.example.org", "https://arena.example.org:8443", False),
        ("https://arena.example.org", "https://blog.arena.example.org", False),
        ("https://arena.example.org", "http://localhost", False),
    ],
)
async def test_only_the_sites_own_pages_open_a_socket(dial, settings, public, origin, welcome):
    settings.PUBLIC_URL, settings.SECURE_SSL_REDIRECT = public, bool(public)
    assert bool(await dial("ws/other/", origin=origin)) == welcome


async def test_a_client_holds_only_so_many_sockets_even_behind_a_proxy(dial, game, alice, settings):
    settings.SOCKETS_PER_CLIENT, settings.PROXIES = 2, 1
    path = f"ws/chess/{game.pk}/"
    held = [await dial(path, x_forwarded_for=f"192.0.2.{made_up}, 198.51.100.1") for made_up in range(3)]
    assert [*map(bool, held)] == [True, True, False]
    assert await dial(path, x_forwarded_for="198.51.100.2")
    assert await dial(path, await sync_to_async(signed_in)(alice), x_forwarded_for="198.51.100.1")
    await held[0].disconnect()
    assert await dial(path, x_forwarded_for="198.51.100.1")


async def test_more_sockets_buy_no_more_messages(dial, game, settings):
    settings.SOCKETS_PER_CLIENT = 2
    sockets = [await dial(f"ws/chess/{game.pk}/") for _ in range(2)]
    answers = []
    for socket in [*sockets, *sockets, sockets[0]]:
        await socket.send_json_to({"type": "hello"})
        answers.append(await heard(socket, "error") == TOO_FAST)
    assert answers == [False, False, False, False, True]
    assert not await dial(f"ws/chess/{game.pk}/")


def ban(user, client, admin):
    signed_in(admin).post("/admin/players/user/", {"action": "ban", "_selected_action": user.pk})


def delete(user, client, admin):
    client.post("/accounts/delete/", {"password": "plum-anchor-violin"})


def reset_password(user, client, admin):
    user.set_password("another-anchor-violin")
    user.save()


def sign_out(user, client, admin):
    client.post("/accounts/logout/")


@pytest.mark.parametrize("end", [ban, delete, reset_password, sign_out])
async def test_an_open_socket_ends_with_its_session(browse, dial, game, alice, bob, admin_user, end):
    alice.set_password("plum-anchor-violin")
    await alice.asave()
    friend = await (await browse(bob)).new_game(by_invite="on")
    client = await sync_to_async(signed_in)(alice)
    await sync_to_async(client.post)(f"{friend.url}join/")
    await friend.until(lambda event: len(event.get("seats", ())) == 2)
    assert await friend.act("start") is None
    await friend.phase("picking")
    paths = f"ws/chess/{game.pk}/", f"ws/jevpardy/{friend.code}/"
    sockets = [await dial(path, client) for path in paths]
    for socket in sockets:
        await heard(socket, "snapshot")

    await sync_to_async(end)(alice, client, admin_user)
    assert [await heard(socket) for socket in sockets] == [SIGNED_OUT] * 2
    await sockets[0].send_json_to({"type": "move", "ply": 1, "uci": "e2e4"})
    await sockets[0].wait(30)
    assert await Game.objects.filter(request="", plies=0).aexists()
    gone = end in (ban, delete)
    assert await Match.objects.filter(status="finished").aexists() == gone
    assert await Room.objects.filter(seats__left=True, status="playing").aexists() == gone
    await friend.play(1)


async def test_a_real_server_cuts_a_flood_off_without_an_error(site):
    """Daphne raises at whatever is sent to a closing socket, be it by the game's own job."""
    site.python(
        "from arena.organising import matches; "
        "matches.start_game(*Player.objects.filter(vendor='bot')[:2], None)"
    )
    await asyncio.to_thread(site.start)
    async with connect(
        f"ws://127.0.0.1:{site.port}/ws/chess/1/", origin=site.url, proxy=None, max_queue=None
    ) as hasty:
        for _ in range(100):
            await hasty.send("{}")
        await hasty.wait_closed()
    # Daphne logs a socket's error up to a second later, which is two moves of a paced game.
    async with Watcher(site.url, "/ws/chess/1/") as watcher:
        await watcher.until(lambda: watcher.counts["move"] == 3)
    site.stop()
    assert hasty.close_code == TOO_FAST
    assert "Traceback" not in site.log
