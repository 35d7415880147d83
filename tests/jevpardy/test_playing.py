"""One person's game, through the pages and the socket."""

import asyncio
import dataclasses
import json

import pytest
from asgiref.sync import sync_to_async

from jevpardy.bank.models import Clue
from jevpardy.models import Attempt, Room, Square
from jevpardy.rules import pace, turns
from jevpardy.rules.buzzer import CREDIT_CAP, CREDIT_MARGIN
from live import jobs
from live.models import Job
from players import gateway
from players.models import Call
from tests.fakes import Knowing
from tests.jevpardy.table import ANSWERS

HOSTED = {"llm": "gpt-5.4-nano", "speller": "jev"}


async def test_a_whole_game_adds_up_and_ends(browse, alice):
    game = await (await browse(alice)).new_game()
    assert len(game.state["categories"]) == 3
    assert sorted(square["value"] for square in game.state["squares"]) == sorted(
        [100, 200, 300, 400, 500] * 3
    )
    await game.play(1, "a wrong answer")
    assert game.scores == {"alice": -100}
    assert (await game.play(14))["phase"] == "over"
    assert game.scores == {"alice": 4300}
    assert "over" in await game.act("pick", square=1)
    replay = await game.http.get(game.url, follow=True)
    assert "alice scored 4,300" in replay.text


async def test_with_keys_the_seats_are_jev_and_gpt(browse, alice, knowing):
    game = await browse(alice)
    await game.visit((await game.http.post("/jevpardy/new/")).url)
    assert list(game.scores) == ["alice", "GPT-5.4 nano", "Jev"]


async def test_without_keys_the_local_models_play_under_their_own_names(browse, alice, roster):
    game = await browse(alice)
    await game.visit((await game.http.post("/jevpardy/new/")).url)
    assert [name.split()[0] for name in game.scores] == ["alice", "Local", "Local"]


@pytest.mark.parametrize("decoder", ["classic", "lookahead", "words"])
async def test_the_speller_streams_letter_by_letter_and_wins(browse, alice, knowing, decoder):
    game = await (await browse(alice)).new_game(speller="jev", decoder=decoder)
    await game.pick()
    await game.phase("reveal")
    letters = [event["letters"] for event in game.events if event["type"] == "letters"]
    assert letters[-1] == f"what is {game.answer}"
    assert all(
        len(later) <= len(earlier) + 1 for earlier, later in zip(["", *letters], letters, strict=False)
    )
    assert game.scores["Jev"] == 100
    attempt = await Attempt.objects.aget(seat__player__slug="jev")
    assert 0 < attempt.confident_at <= attempt.buzzed_at <= attempt.end_to_end_seconds
    assert attempt.provider_seconds > 0


async def test_a_buzz_locks_the_ais_out_and_cancels_their_calls(browse, alice, knowing):
    knowing.latency = 5
    game = await (await browse(alice)).new_game(**HOSTED)
    await game.pick()
    while len(knowing.requests) < 2:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    await game.say()
    await game.phase("reveal")
    assert game.scores == {"alice": 100, "GPT-5.4 nano": 0, "Jev": 0}
    assert [call.outcome async for call in Call.objects.all()] == ["cancelled", "cancelled"]


async def test_no_answer_leaves_the_server_while_its_clue_is_open(browse, alice, knowing):
    knowing.brain = Knowing({}, otherwise="xyz")
    game = await (await browse(alice)).new_game(**HOSTED, rules="rebounds")
    square = await game.pick()
    pages = [
        await game.http.get(game.url),
        await game.http.get(f"/jevpardy/games/{game.code}.json", follow=True),
    ]
    assert (await game.http.get(f"/jevpardy/games/{game.code}/clues/{square['id']}/")).status_code == 404
    await game.until(lambda event: event.get("phase") == "rebound")
    await game.act("pass")
    assert (await game.phase("reveal"))["answer"] == game.answer
    early = json.dumps([event for event in game.events if event.get("phase") != "reveal"])
    sent = json.dumps([request.body for request in knowing.requests])
    for text in (early, sent, *(page.text for page in pages)):
        assert [answer for answer in ANSWERS.values() if answer in text] == []
    assert [clue for clue in ANSWERS if clue in sent] == [game.state["clue"]["text"]]


async def test_a_failing_ai_sits_out_visibly_and_loses_nothing(browse, alice, knowing):
    knowing.always("bad_key", "gpt-5.4-nano")
    game = await (await browse(alice)).new_game(llm="gpt-5.4-nano")
    await game.pick()
    await game.until(lambda event: "seats" in event and event["seats"][1]["result"] == "failed")
    assert "401" in game.podium("GPT-5.4 nano")["note"]
    await game.say()
    await game.phase("reveal")
    assert game.scores == {"alice": 100, "GPT-5.4 nano": 0}


async def test_an_ai_that_is_still_retrying_when_the_clue_ends_has_sat_it_out(
    browse, alice, knowing, monkeypatch
):
    monkeypatch.setattr(gateway, "URGENT", gateway.Patience(retry_after=60, queue=10))
    monkeypatch.setattr(gateway, "_backoff", lambda *_: 60)
    knowing.always("server_error", "gpt-5.4-nano")
    game = await (await browse(alice)).new_game(llm="gpt-5.4-nano", pace="relaxed")
    await game.pick()
    while not await Call.objects.filter(outcome="unavailable").aexists():  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    await game.say()
    await game.phase("reveal")
    assert game.podium("GPT-5.4 nano")["result"] == "failed"


async def test_running_out_of_time_loses_the_value(browse, alice, monkeypatch):
    monkeypatch.setitem(pace.PACES, "true", dataclasses.replace(pace.PACES["true"], to_answer=0))
    game = await (await browse(alice)).new_game()
    await game.pick()
    await game.buzz()
    await game.phase("reveal")
    assert game.scores == {"alice": -100}
    assert "Time ran out" in game.podium("alice")["note"]


async def test_a_claimed_reaction_is_credited_but_only_up_to_the_cap(browse, alice):
    game = await (await browse(alice)).new_game()
    await game.pick()
    await asyncio.sleep(2 * CREDIT_CAP)
    await game.say()
    await game.phase("reveal")
    attempt = await Attempt.objects.aget()
    assert CREDIT_CAP <= attempt.buzzed_at <= attempt.out_at - CREDIT_MARGIN


async def test_two_refreshes_keep_the_seat_the_score_and_the_buzzer(browse, alice):
    game = await (await browse(alice)).new_game()
    await game.play(1)
    await game.pick()
    await game.buzz()
    await game.phase("answering")
    for _ in range(2):
        await game.visit(game.url)
    assert (game.state["holder"], game.scores) == (game.seat, {"alice": 100})
    assert await game.act("answer", response=game.answer) is None


async def test_an_answer_counts_once_and_only_for_its_own_clue(browse, alice):
    game = await (await browse(alice)).new_game()
    first = await game.pick()
    await game.say()
    assert await game.act("answer", response=game.answer)
    await game.move_on()
    await game.pick()
    await game.buzz()
    await game.phase("answering")
    assert await game.act("answer", square=first["id"], response=game.answer) == "That clue is over."
    assert game.scores == {"alice": 100}


@pytest.mark.parametrize(
    "message",
    [
        " ",
        "{",
        "[]",
        b"\x00",
        "[" * 999,
        '{"type": 3}',
        '{"type": "win"}',
        '{"type": "reload"}',
        '{"type": "buzz", "square": SQUARE}',
        '{"type": "buzz", "square": SQUARE, "heat": 0, "reaction": NaN}',
        '{"type": "buzz", "square": "SQUARE", "heat": 0, "reaction": 0}',
        '{"type": "answer", "square": SQUARE, "response": "a\\u0000"}',
        '{"type": "answer", "square": SQUARE, "response": "\\ud800"}',
        '{"type": "answer", "square": SQUARE, "response": "%s"}' % ("a" * 5000),
        '{"type": "pick", "square": SQUARE}',
    ],
    ids=lambda message: repr(message)[:60],
)
async def test_a_bad_message_gets_an_error_and_changes_nothing(browse, alice, message):
    game = await (await browse(alice)).new_game()
    square = await game.pick()
    assert await game.send(
        message if isinstance(message, bytes) else message.replace("SQUARE", str(square["id"]))
    )
    await game.say()
    await game.phase("reveal")
    assert game.scores == {"alice": 100}


async def test_a_clue_cut_short_by_a_restart_is_replaced_at_no_cost(browse, alice):
    game = await (await browse(alice)).new_game()
    await game.play(1)
    await game.pick()
    cut_short = game.state["clue"]["text"]
    await game.buzz()
    await sync_to_async(jobs.wake)(Job.objects.all())
    assert "withdrawn" in (await game.until(lambda event: event.get("phase") == "picking"))["notice"]
    assert (game.scores, len(game.state["squares"])) == ({"alice": 100}, 15)
    assert not await Square.objects.filter(text=cut_short).aexists()


async def test_a_replacement_fills_the_same_square_though_the_clue_was_revalued(browse, alice):
    game = await (await browse(alice)).new_game()
    values = [square["value"] for square in game.state["squares"]]
    await game.pick()
    await Clue.objects.filter(text=game.state["clue"]["text"]).aupdate(value=500)
    await sync_to_async(jobs.wake)(Job.objects.all())
    await game.until(lambda event: event.get("phase") == "picking")
    assert [square["value"] for square in game.state["squares"]] == values


async def test_editing_or_deleting_clues_does_not_touch_a_game(browse, alice):
    game = await (await browse(alice)).new_game()
    await game.play(1)
    await Clue.objects.all().adelete()
    await game.play(1)
    assert game.scores == {"alice": 300}


async def test_an_idle_game_closes_by_itself(browse, alice, monkeypatch):
    game = await (await browse(alice)).new_game()
    await game.pick()
    await game.say()
    monkeypatch.setattr(turns, "ABANDONED_SECONDS", 0)
    await game.move_on()
    await game.phase("over")
    assert (await Room.objects.aget()).status == Room.Status.ABANDONED


async def test_the_next_board_prefers_unseen_clues(browse, alice):
    game = await (await browse(alice)).new_game()
    await game.play(5)
    seen = {square.text async for square in Square.objects.filter(closed=True)}
    await game.new_game()
    assert not await Square.objects.filter(room__code=game.code, text__in=seen).aexists()


def test_an_empty_bank_is_explained(client, alice):
    client.force_login(alice)
    assert "A board needs" in client.post("/jevpardy/new/", follow=True).text
    assert not Room.objects.exists()
