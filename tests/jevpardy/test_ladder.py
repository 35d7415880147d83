"""Ratings, and the appeals that correct them."""

import asyncio
import io

import pytest
from asgiref.sync import sync_to_async
from django.core.management import call_command

from jevpardy.bank.models import Clue
from jevpardy.bank.play import results_for
from jevpardy.models import Attempt, Room, Seat, Sighting, Standing
from judge.appeals import review
from judge.models import Appeal
from live.models import Job
from players.models import Player
from tests.fakes import Knowing


async def ladder(browser, span="all"):
    page = await browser.http.get("/jevpardy/leaderboard/", {"span": span})
    return {row["standing"].contender.player.name: row["standing"] for row in page.context["rows"]}


async def beat_the_llm(browser):
    game = await browser.new_game(llm="gpt-5.4-nano", pace="relaxed")
    await game.play(15)
    return game


async def test_a_win_raises_the_winner_on_every_ladder(browse, alice, knowing):
    game = await beat_the_llm(await browse(alice))
    for span in ("all", "week", "day"):
        rows = await ladder(await browse(), span)
        assert list(rows) == ["alice", "GPT-5.4 nano"]
        mine = rows["alice"]
        assert (mine.games, mine.accuracy, mine.buzz_share, mine.best_score) == (1, 1, 1, 4500)
        assert mine.provisional
    assert rows["GPT-5.4 nano"].contender.pace == "relaxed"
    assert "Humans <b>1</b>" in (await game.http.get("/")).text


async def test_clues_seen_before_earn_no_rating(browse, alice, knowing):
    me = await Player.objects.aget(user=alice)
    await Sighting.objects.abulk_create([Sighting(player=me, clue=clue) async for clue in Clue.objects.all()])
    await beat_the_llm(await browse(alice))
    seat = await Seat.objects.aget(player=me)
    assert (seat.score, seat.rated_score, seat.rating) == (4500, 0, None)


async def test_leaving_is_a_loss_even_from_the_lead(browse, alice, knowing):
    game = await (await browse(alice)).new_game(llm="gpt-5.4-nano", pace="relaxed")
    await game.play(1)
    await game.http.post(f"{game.url}leave/")
    await game.phase("over")
    assert list(await ladder(game)) == ["GPT-5.4 nano", "alice"]


async def test_a_providers_failure_is_not_a_loss(browse, alice, knowing):
    knowing.always("no_credit", "gpt-5.4-nano")
    game = await (await browse(alice)).new_game(llm="gpt-5.4-nano")
    for _ in range(15):
        await game.pick()
        await game.until(lambda event: "seats" in event and event["seats"][1]["result"] == "failed")
        await game.say()
        await game.move_on()
    await game.phase("over")
    assert [seat.rating async for seat in Seat.objects.all()] == [None, None]
    assert (await Room.objects.aget()).winning_side == ""


async def test_an_upheld_appeal_corrects_the_clue_the_score_and_the_ladder(
    browse, alice, bob, admin_user, knowing
):
    knowing.brain = Knowing({})
    game = await (await browse(alice)).new_game(llm="gpt-5.4-nano", pace="relaxed")
    await game.play(1, "the golden one")
    await game.play(14, "zzz")
    attempt = await Attempt.objects.select_related("square").aget(response="the golden one")
    address = f"/jevpardy/games/{game.code}/appeals/{attempt.pk}/"
    assert (await (await browse(bob)).http.post(address)).status_code == 403
    assert "Appeal: open" in (await game.http.post(address)).text
    before = (await ladder(game))["alice"]

    await sync_to_async(review)(await Appeal.objects.aget(), admin_user, uphold=True)
    while await Job.objects.active().aexists():  # noqa: ASYNC110
        await asyncio.sleep(0.02)

    after = (await ladder(game))["alice"]
    assert (after.best_score, after.right) == (before.best_score + 200, before.right + 1)
    clue = await Clue.objects.complete().aget(pk=attempt.square.clue_id)
    assert clue.accepted == ("the golden one",)
    assert str((await sync_to_async(results_for)([clue.pk]))[clue.pk].people) == "1 of 1"
    assert "Accepted on appeal" in (await game.http.get(game.url, follow=True)).text


@pytest.mark.parametrize("phase", ["picking", "racing"])
async def test_an_appeal_upheld_during_the_game_shows_on_the_podium(browse, alice, admin_user, phase):
    game = await (await browse(alice)).new_game()
    await game.play(1, "the golden one")
    if phase == "racing":
        await game.pick()
    await game.http.post(f"/jevpardy/games/{game.code}/appeals/{(await Attempt.objects.aget()).pk}/")
    await sync_to_async(review)(await Appeal.objects.aget(), admin_user, uphold=True)
    await game.until(lambda event: event["type"] == "state" and event["seats"][0]["score"] == 100)
    assert game.state["phase"] == phase
    if phase == "picking":
        await game.pick()
    await game.say()
    await game.phase("reveal")
    assert game.scores == {"alice": 300}


@pytest.mark.parametrize("damaged", [False, True])
async def test_rebuilding_gives_the_same_numbers(browse, alice, bob, knowing, damaged):
    for user in (alice, bob):
        await beat_the_llm(await browse(user))
    standings = Standing.objects.order_by("pk").values()
    before = [row async for row in standings.all()]
    if damaged:
        await Standing.objects.aupdate(mu=0, games=9)
    await sync_to_async(call_command)("rebuild_ratings", stdout=io.StringIO())
    assert [row async for row in standings.all()] == before


async def test_using_up_an_allowance_does_not_undo_a_loss(browse, alice, knowing, settings):
    game = await (await browse(alice)).new_game(llm="gpt-5.4-nano")
    await game.pick()
    await game.move_on()
    settings.PERSON_DAILY_CAP_USD = 0
    await game.pick()
    await game.until(lambda event: "seats" in event and event["seats"][1]["result"] == "failed")
    await game.act("pass")
    await game.move_on()
    await game.http.post(f"{game.url}leave/")
    await game.phase("over")
    person, machine = [seat async for seat in Seat.objects.all()]
    assert machine.failures == 1
    assert person.rating < machine.rating
