import json
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from jevpardy import ladder
from jevpardy.models import DailyBoard, Room, Square
from live.consumers import NOT_FOUND


async def daily(browser):
    return await browser.visit((await browser.http.post("/jevpardy/daily/play/")).url)


async def give_up(game):
    await game.http.post(f"{game.url}leave/")
    await game.phase("over")


async def board_of(game):
    return [square.text async for square in Square.objects.filter(room__code=game.code)]


async def test_everyone_gets_the_same_board_and_one_try(browse, alice, bob):
    first, second = await daily(await browse(alice)), await daily(await browse(bob))
    assert await board_of(first) == await board_of(second)
    await give_up(first)
    assert (await first.http.post("/jevpardy/daily/play/")).url == f"/jevpardy/games/{first.code}/"
    assert await Room.objects.acount() == 2


async def test_other_games_avoid_todays_clues(browse, alice, bob):
    todays = await board_of(await daily(await browse(alice)))
    assert {*todays}.isdisjoint(await board_of(await (await browse(bob)).new_game()))


async def test_a_game_before_the_days_first_daily_avoids_its_clues_too(browse, alice, bob):
    earlier = await board_of(await (await browse(bob)).new_game())
    assert await DailyBoard.objects.aexists()
    assert {*earlier}.isdisjoint(await board_of(await daily(await browse(alice))))


@pytest.mark.parametrize("has_ended", [False, True])
async def test_the_daily_board_avoids_a_game_that_ran_past_midnight(browse, alice, bob, has_ended):
    overnight = await (await browse(bob)).new_game()
    await DailyBoard.objects.aupdate(day=timezone.localdate() - timedelta(1))
    if has_ended:
        await overnight.play(1)
        await give_up(overnight)
    shown = await board_of(overnight)
    assert {*shown}.isdisjoint(await board_of(await daily(await browse(alice))))


async def test_the_ranking_and_the_shared_result_spoil_nothing(browse, alice, bob):
    for user, response in [(bob, "a wrong answer"), (alice, None)]:
        game = await daily(await browse(user))
        await game.play(2, response)
        await give_up(game)
    ranking = await (await browse()).http.get("/jevpardy/daily/")
    assert [(seat.player.name, seat.score) for _, seat in ranking.context["rows"]] == [
        ("alice", 300),
        ("bob", -300),
    ]
    share = (await game.http.get(game.url, follow=True)).context["share"]
    assert share.splitlines()[:4] == [
        f"Jevpardy {timezone.localdate()}: 300",
        "🟩🟩⬛⬛⬛",
        "⬛" * 5,
        "⬛" * 5,
    ]


async def test_answers_stay_out_of_public_view_until_the_day_ends(browse, alice, bob, monkeypatch):
    game = await daily(await browse(alice))
    square = await game.pick()
    answer = game.answer
    await game.say()
    await game.move_on()
    outsider = await browse(bob)
    outsider.code = game.code
    await outsider.connect()
    assert (await outsider.socket.receive_output())["code"] == NOT_FOUND
    await give_up(game)
    replay = f"/jevpardy/games/{game.code}"
    addresses = [game.url, f"{replay}/", f"{replay}.json", f"{replay}/clues/{square['id']}/"]
    for address in addresses:
        assert answer not in (await outsider.http.get(address, follow=True)).text

    tomorrow = timezone.now() + timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    for address in addresses:
        assert answer in (await outsider.http.get(address, follow=True)).text


async def test_an_earlier_game_hides_a_clue_that_is_on_todays_board(browse, alice):
    game = await (await browse(alice)).new_game()
    await game.play(1)
    await give_up(game)
    square = await Square.objects.aget(closed=True)
    await DailyBoard.objects.aupdate(squares=[{"clue_id": square.clue_id}])
    visitor = await browse()
    assert square.answer not in (await visitor.http.get(game.url, follow=True)).text
    exported = json.loads((await visitor.http.get(f"/jevpardy/games/{game.code}.json")).text)
    assert exported["clues"] == [{"number": 1, "value": square.value, "sealed": True}]


async def test_a_game_held_open_until_the_answers_are_public_is_not_ranked(browse, alice, monkeypatch):
    game = await daily(await browse(alice))
    day, tomorrow = timezone.localdate(), timezone.now() + timedelta(days=1)
    await game.play(1)
    monkeypatch.setattr(
        ladder, "timezone", SimpleNamespace(now=lambda: tomorrow, localdate=timezone.localdate)
    )
    await give_up(game)
    assert await Room.objects.ended().aexists()
    assert (await game.http.get(f"/jevpardy/daily/{day}/")).context["rows"] == []
