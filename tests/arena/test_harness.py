"""What an invalid reply, a provider's failure and a budget do to a game."""

import asyncio
import re

import pytest

from arena.models import Fault
from arena.organising import matches
from arena.refereeing import harness
from arena.reports.text import describe
from live.db import in_db
from live.runner import Runner
from players.models import Call, Player
from players.prices import NANOS_PER_USD
from tests.arena.playing import begin, play, play_game, replayed, run, side_of
from tests.fakes import LASTING, PASSING, Raw, Saying

pytestmark = pytest.mark.usefixtures("transactional_db", "roster")
GPT = "gpt-5.4-mini"


@pytest.mark.parametrize("protocol", ["choice", "score", "compact"])
def test_a_clean_game_is_rated_under_each_whole_configuration(fake, protocol):
    game = play_game("jev", "claude-opus-5-5", protocol=protocol, hints="flags")
    replayed(game)
    assert (game.result, game.termination, game.rated, game.plies) == ("1/2-1/2", "move_limit", True, 6)
    assert game.white_entry.details == f"jev-1.14.0, 3-move limit, {protocol}, hints: flags, prompt v1"
    assert (
        game.black_entry.details
        == f"claude-opus-5-5, effort=low, 3-move limit, {protocol}, hints: flags, prompt v1"
    )
    assert list(game.calls.values_list("step", flat=True)) == [1, 2, 3, 4, 5, 6]
    assert [move.cost_usd for move in game.moves.all()] == [call.cost_usd for call in game.calls]
    jevs, claudes = game.moves.all()[:2]
    assert (jevs.reason_by, claudes.reason_by) == ("arena", "" if protocol == "compact" else "player")
    assert ("king_danger" in jevs.opinions) == (protocol == "compact")


def test_short_games_are_rated_apart_for_all_but_the_anchors(fake):
    short, usual, long = (play_game("jev", "greedy", max_moves=limit) for limit in (1, 60, 61))
    assert short.white_entry != usual.white_entry == long.white_entry
    assert short.black_entry == usual.black_entry


@pytest.mark.parametrize("fault", ["empty", "unparsable", "illegal", "refused"])
def test_an_invalid_reply_is_counted_by_kind_paid_for_and_asked_again(fake, fault):
    fake.script(fault)
    game = play_game(GPT, "random", max_moves=1)
    side, move = side_of(game), game.moves.first()
    assert {kind: getattr(side, kind) for kind in Fault.values if getattr(side, kind)} == {fault: 1}
    assert ([attempt["fault"] for attempt in move.rejected], move.fallback, game.rated) == (
        [fault],
        False,
        True,
    )
    assert move.cost_usd == pytest.approx(sum(call.cost_usd for call in game.calls))
    first, second = fake.requests
    assert "comment" not in first.prompt
    assert move.rejected[0]["problem"] in second.prompt


def test_nuls_and_lone_surrogates_in_a_reply_do_not_stop_the_game(fake):
    fake.brain = Saying(r'{"move": "\u0000\ud800"}', r'{"move": "e2e4", "reason": "a\u0000\ud800b"}')
    move = play_game(GPT, "random", max_moves=1, protocol="choice", start="standard").moves.first()
    assert (move.san, move.reason, len(move.rejected)) == ("e4", "a\ufffd\ufffdb", 1)


def test_two_invalid_replies_bring_a_flagged_greedy_move_and_an_unrated_game(fake):
    fake.script("illegal", "unparsable")
    game = play_game(GPT, "random", max_moves=1, fen="4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1")
    move = game.moves.first()
    assert (move.san, move.fallback, move.reason_by, len(fake.requests)) == ("exd5", True, "arena", 2)
    assert (game.fallbacks, game.tainted, side_of(game).invalid_replies) == (1, True, 2)
    fake.script("illegal", "unparsable")
    assert not play_game(GPT, "random", max_moves=1).rated


def test_or_a_forfeit_if_the_match_says_so(fake):
    fake.script(None, "illegal", "illegal")
    game = play_game(GPT, "random", on_invalid="forfeit")
    assert (game.result, game.termination, game.plies, game.rated) == ("0-1", "forfeit", 2, True)
    assert (side_of(game).illegal, side_of(game).calls) == (2, 3)


def test_a_blind_illegal_move_is_retried_with_a_comment(fake):
    fake.brain = Saying('{"piece": "b1", "square": "a6"}', '{"piece": "e2", "square": "e4"}')
    game = play_game(GPT, "random", protocol="blind", hints="flags", max_moves=1)
    assert "b1 to a6 is not a legal move" in fake.requests[1].prompt
    assert (game.moves.first().san, game.white_entry.hints) == ("e4", "none")


def test_a_cap_eaten_by_reasoning_is_raised_and_costs_no_fallback(fake):
    fake.reasoning_tokens = 700
    game = play_game(GPT, "random", protocol="compact")
    assert (game.fallbacks, game.rated) == (0, True)
    assert side_of(game).truncated == len(fake.requests) - 3 > 0


def test_a_reply_that_is_cut_off_is_asked_for_again_with_more_room(fake):
    fake.brain = Saying("Let me look at each move in turn. " * 40 + "Final answer: 1")
    game = play_game(GPT, "random", protocol="compact", max_moves=1)
    assert [seen.body["max_output_tokens"] for seen in fake.requests] == [256, 1024]
    assert (side_of(game).truncated, game.fallbacks) == (1, 0)


@pytest.mark.parametrize("fault", ["illegal", "refused", "truncated"])
def test_a_pause_neither_hides_an_invalid_reply_nor_grants_another_try(fake, fault):
    fake.script(fault, "no_credit", "unparsable")
    game = run(matches.resume(play(GPT, "random", max_moves=1))).games.get()
    side, move = side_of(game), game.moves.first()
    assert ([attempt["fault"] for attempt in move.rejected], move.fallback) == ([fault, "unparsable"], True)
    assert (getattr(side, fault), side.invalid_replies, side.provider_failures) == (1, 2, 1)
    assert fake.requests[2].body == fake.requests[1].body


def test_a_prompt_that_the_vendor_turns_away_forfeits_nothing(fake, monkeypatch):
    monkeypatch.setattr(harness, "OUTAGE_WAITS", (0,))
    fake.always(Raw({"error": {"message": "Flagged.", "code": "invalid_prompt"}}, 400))
    match = play(GPT, "random", on_invalid="forfeit")
    assert (match.status, match.pause_reason) == ("paused", "GPT-5.4 mini: Flagged. (HTTP 400)")
    fake.heal()
    side = side_of(run(matches.resume(match)).games.get())
    assert (side.invalid_replies, side.provider_failures) == (0, 2)


def test_a_refused_effort_is_stepped_down_and_the_entry_says_so(fake):
    Player.objects.filter(slug=GPT).update(effort="xhigh")
    fake.efforts[GPT] = ("low", "high")
    assert play_game(GPT, "random").white_entry.settings == "effort=high, 3-move limit"


def test_a_model_that_changes_mid_game_is_rated_as_neither_version(fake):
    names = iter(["jev-1.14.0", "jev-1.16.0", "jev-1.16.0"])
    original = fake._reply

    def renamed(*arguments):
        reply = original(*arguments)
        reply.body["model"] = next(names)
        return reply

    fake._reply = renamed
    assert play_game("jev", "random").white_entry.version == "jev-1.14.0 + jev-1.16.0"


@pytest.mark.parametrize("protocol", ["choice", "score", "compact", "blind"])
def test_a_small_host_is_asked_in_pieces_that_it_takes(fake, protocol):
    Player.objects.filter(slug="jev").update(max_options=3, max_questions=4)
    game = play_game("jev", "random", protocol=protocol, max_moves=1)
    questions = [list(seen.body["questions"].values()) for seen in fake.requests]
    assert max(map(len, questions)) == 4
    assert all(2 <= len(q["criteria"]) <= 3 for each in questions for q in each if q["type"] == "choice")
    assert (game.plies, game.white_entry.settings) == (2, "heats of 3, 1-move limit")
    assert "Jev was not asked as the protocol says (heats of 3)" in describe(game.match)


def test_passing_failures_are_no_invalid_replies(fake):
    fake.script(*(step for fault in PASSING for step in (fault, None)))
    game = play_game(GPT, "random", max_moves=len(PASSING))
    side = side_of(game)
    assert (side.provider_failures, side.invalid_replies, game.rated) == (len(PASSING), 0, True)


@pytest.mark.parametrize("fault", [*LASTING, "overloaded"])
def test_a_failure_that_lasts_pauses_the_match_and_decides_nothing(fake, fault, monkeypatch):
    monkeypatch.setattr(harness, "OUTAGE_WAITS", (0,))
    fake.script(None)
    fake.always(fault)
    match = play("jev", "random", games_per_pairing=3, parallel=1)
    assert (match.status, match.out_of_money) == ("paused", False)
    assert match.pause_reason.startswith("Jev")
    assert [(game.status, game.result, game.rated, game.plies) for game in match.games.begun()] == [
        ("paused", "*", False, 2)
    ]
    fake.heal()
    match = run(matches.resume(match))
    assert (match.status, match.pause_reason, match.games.rated().count()) == ("finished", "", 3)
    sides = Player.objects.get(slug="jev").chess_sides.all()
    assert sum(side.calls for side in sides) == len(fake.requests)
    assert sum(side.provider_failures for side in sides) == fake.faults[fault]


def test_a_body_with_no_message_is_the_providers_failure_and_no_empty_reply(fake):
    fake.script(*[Raw({"choices": [{"index": 0}]})] * 2)
    game = play_game("gemini-3.8-flash", "random", max_moves=1, on_invalid="forfeit")
    assert (game.termination, side_of(game).provider_failures, side_of(game).empty) == ("move_limit", 2, 0)


def test_a_long_retry_after_pauses_the_match_at_once(fake):
    fake.retry_after = 3600
    fake.script("rate_limit")
    assert (play("jev", "random").status, len(fake.requests)) == ("paused", 1)


def test_a_pause_throws_no_paid_call_away(fake):
    fake.latency = lambda seen: 0 if seen.fault else 1
    fake.script(None, None, None, "no_credit")
    match = play("jev", GPT, games_per_pairing=4)
    assert match.status == "paused"
    assert sorted(game.plies for game in match.games.all()) == [0, 1, 1, 1]
    assert sorted(Call.objects.values_list("outcome", flat=True)) == ["ok", "ok", "ok", "rejected"]


def test_the_budget_holds_across_parallel_games_and_can_be_raised(fake):
    fake.chaos(0.2, ["illegal"])
    match = play(GPT, "random", games_per_pairing=10, max_moves=6, budget_usd=0.03)
    spent = sum(call.cost_nanos for call in match.calls) / NANOS_PER_USD
    assert (match.status, match.out_of_money) == ("paused", True)
    assert 0.02 < spent <= 0.03
    assert run(matches.resume(match)).status == "paused"
    match = run(matches.resume(match, budget_usd=1))
    assert (match.status, match.games_finished, match.out_of_money) == ("finished", 10, False)


def test_the_local_model_plays_under_its_own_name_and_prompt(local_model):
    game = play_game("local-llm", "local-speller", protocol="compact", hints="flags", max_moves=2)
    replayed(game)
    assert re.fullmatch(
        r"SmolLM2\S+, moves-only prompt, 2-move limit, choice, hints: none, prompt v1",
        game.white_entry.details,
    )
    assert all(len(set(move.probabilities.values())) > 1 for move in game.moves.all())
    assert (game.plies, game.fallbacks, game.calls.count()) == (4, 0, 4)
    assert "(moves-only prompt)" in describe(game.match)


async def test_a_lowered_budget_reaches_the_games_in_play(fake):
    fake.latency = 0.02
    match = await in_db(begin, GPT, "random", max_moves=60)
    playing = asyncio.create_task(Runner(match.key).run())
    while not fake.requests:  # noqa: ASYNC110
        await asyncio.sleep(0.005)
    await in_db(matches.resume, match, budget_usd=0)
    paid_for = await in_db(match.calls.count)
    await playing
    await in_db(match.refresh_from_db)
    assert match.out_of_money
    assert len(fake.requests) <= paid_for + 1
