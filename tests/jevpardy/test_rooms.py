"""Games among friends: seats, turns, spectators and people who go away."""

import pytest
from asgiref.sync import sync_to_async

from jevpardy.models import Seat, Sighting
from jevpardy.rooms import stage
from jevpardy.rules import turns
from players.models import User


@pytest.fixture
def friends(browse, alice, bob):
    async def friends(**choices):
        host = await (await browse(alice)).new_game(by_invite="on", **choices)
        guest = await browse(bob)
        await guest.http.post(f"{host.url}join/")
        await guest.visit(host.url)
        assert await guest.act("start") == "The host starts the game."
        assert await host.act("start") is None
        for browser in (host, guest):
            await browser.phase("picking")
        return host, guest

    return friends


async def test_a_rebound_passes_the_clue_and_the_pick_to_whoever_is_right(friends):
    host, guest = await friends(rules="rebounds")
    assert await guest.act("pick", square=guest.state["squares"][0]["id"]) == "It is not your pick."
    await host.pick()
    await host.say("a wrong answer")
    await guest.phase("rebound")
    await guest.say()
    for browser in (host, guest):
        await browser.move_on()
    assert (await host.phase("picking"))["picker"] == guest.seat
    assert host.scores == {"alice": -100, "bob": 100}


async def test_a_near_tie_has_one_winner_on_every_screen(friends):
    host, guest = await friends()
    await host.pick()
    await guest.phase("racing")
    for browser in (host, guest):
        message = {"type": "buzz", "square": browser.state["clue"]["square"], "heat": 0, "reaction": 0.001}
        await browser.socket.send_json_to(message)
    holders = {(await browser.phase("answering"))["holder"] for browser in (host, guest)}
    assert holders in ({host.seat}, {guest.seat})


async def test_an_ai_that_answers_right_picks_next(friends, knowing):
    host, guest = await friends(llm="gpt-5.4-nano")
    await host.pick()
    for browser in (host, guest):
        await browser.move_on()
    assert (await host.phase("picking"))["picker"] == host.podium("GPT-5.4 nano")["id"]
    assert (await host.phase("reading"))["clue"]


@pytest.mark.parametrize("signed_in", [False, True])
async def test_a_spectator_sees_the_game_and_can_do_nothing(browse, alice, bob, signed_in):
    game = await (await browse(alice)).new_game()
    await game.pick()
    watcher = await (await browse(bob if signed_in else None)).visit(game.url)
    await watcher.http.post(f"{game.url}join/")
    await watcher.http.post(f"{game.url}leave/")
    assert watcher.state["clue"] == game.state["clue"]
    for kind in ("start", "pick", "buzz", "answer", "pass", "next"):
        assert "Only the players" in await watcher.act(kind, heat=0, reaction=0, response="x")
    await game.say()
    await watcher.phase("reveal")
    assert watcher.scores == {"alice": 100}


async def test_a_spectator_has_seen_exactly_the_clues_that_they_watched(browse, alice, bob):
    game = await (await browse(alice)).new_game()
    await game.pick()
    watched = game.state["clue"]["text"]
    await (await (await browse(bob)).visit(game.url)).disconnect()
    await game.say()
    await game.move_on()
    await game.play(1)
    assert [
        seen.clue.text async for seen in Sighting.objects.filter(player__user=bob).select_related("clue")
    ] == [watched]


async def test_a_socket_from_another_site_is_refused(browse, alice):
    game = await (await browse(alice)).new_game()
    await game.disconnect()
    assert not await game.connect(origin="https://elsewhere.example")


async def test_a_room_seats_six_people(browse, alice):
    host = await (await browse(alice)).new_game(by_invite="on")
    for number in range(6):
        guest = await browse(await sync_to_async(User.objects.create_user)(f"guest{number}"))
        page = await guest.http.post(f"{host.url}join/", follow=True)
    assert "All 6 seats are taken" in page.text
    assert await Seat.objects.acount() == 6


async def test_when_the_picker_leaves_the_pick_moves_on(friends):
    host, guest = await friends()
    await host.http.post(f"{host.url}leave/")
    await guest.until(lambda event: event.get("picker") == guest.seat)
    await guest.play(1)
    assert guest.podium("alice")["left"]
    assert "Only the players" in await host.act("pass", square=1)


async def test_when_the_picker_vanishes_the_pick_moves_on(friends, monkeypatch):
    monkeypatch.setattr(stage, "AWAY_AFTER", 3)
    host, guest = await friends()
    await host.disconnect()
    await guest.until(lambda event: event.get("picker") == guest.seat)
    assert guest.podium("alice")["away"]


async def test_a_clue_is_picked_for_someone_who_dawdles(friends, monkeypatch):
    monkeypatch.setattr(turns, "PICK_SECONDS", 0.1)
    _, guest = await friends()
    assert (await guest.phase("reading"))["clue"]


async def test_an_idle_room_picks_nothing_and_so_spends_nothing(friends, monkeypatch):
    monkeypatch.setattr(turns, "IDLE_SECONDS", 0)
    host, _ = await friends()
    assert host.state["clock"] is None


async def test_anyone_can_wake_an_idle_room_whose_picker_does_nothing(friends, monkeypatch):
    monkeypatch.setattr(turns, "IDLE_SECONDS", 0)
    host, guest = await friends()
    assert (guest.state["picker"], guest.state["anyone_may_pick"]) == (host.seat, True)
    await guest.pick()


async def test_a_guest_may_start_once_the_host_has_kept_them_waiting(browse, alice, bob, monkeypatch):
    monkeypatch.setattr(turns, "START_SECONDS", 0.02)
    host = await (await browse(alice)).new_game(by_invite="on")
    while not host.state.get("anyone_may_pick"):
        await host.until(lambda event: "phase" in event)

    monkeypatch.setattr(turns, "START_SECONDS", 600)
    guest = await browse(bob)
    await guest.http.post(f"{host.url}join/")
    await guest.visit(host.url)
    assert await guest.act("start") == "The host starts the game."

    monkeypatch.setattr(turns, "START_SECONDS", 0.02)
    await guest.until(lambda event: event.get("anyone_may_pick"))
    assert not guest.podium("alice")["away"]
    assert await guest.act("start") is None
    await host.phase("picking")


async def test_moving_on_twice_is_refused_and_hurries_nobody(friends, monkeypatch):
    monkeypatch.setattr(turns, "REVEAL_SECONDS", 60)
    monkeypatch.setattr(stage, "AWAY_AFTER", 60)
    host, _ = await friends()
    await host.pick()
    await host.say()
    await host.move_on()
    assert await host.act("next") == "You are waiting for the others."
