import io
import json
import re
import signal
import sqlite3
import subprocess
import time
from collections import Counter
from contextlib import closing

import chess.pgn
import pytest
from django.core.management import CommandError, call_command

from arena.models import Match
from arena.organising.summary import summary
from players.formats import usd
from tests.arena.playing import MATE_IN_ONE_FEN, play
from tests.fakes import BAD_REPLIES, LASTING, PASSING
from tests.site import COMMAND

GPT = "gpt-5.4-mini"
MODELS = {"jev": "jev-1.14.0", GPT: GPT}


def read_pgn(path):
    stream = io.StringIO(path.read_text())
    games = list(iter(lambda: chess.pgn.read_game(stream), None))
    assert not any(game.errors for game in games)
    return games


def query(site, sql):
    with closing(sqlite3.connect(site.data_dir / "jevarena.sqlite3", timeout=30)) as database:
        return database.execute(sql).fetchall()


def launch(site, *arguments):
    command = [*COMMAND, "match", *map(str, arguments)]
    return subprocess.Popen(command, env=site.env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def wait_for_requests(fake, count, process):
    deadline = time.monotonic() + 60
    while len(fake.requests) < count:
        assert process.poll() is None, process.stderr.read()
        assert time.monotonic() < deadline
        time.sleep(0.005)


def match(*arguments):
    out = io.StringIO()
    call_command("match", *map(str, arguments), stdout=out, stderr=io.StringIO())
    return out.getvalue()


def test_a_hundred_games_through_every_failure(site, fake, tmp_path):
    site.env.update(fake.env, JEVARENA_CALL_TIMEOUT="3")
    site.python(f"Player.objects.filter(slug='{GPT}').update(effort='xhigh')")
    fake.efforts[GPT] = ("low",)
    fake.chaos(0.1, PASSING + BAD_REPLIES)
    for fault in ("hang", *LASTING):
        fake.script(*[None] * 30, fault)
    pgn = tmp_path / "games.pgn"
    terms = ["jev", GPT, "--games", 100, "--max-moves", 8, "--parallel", 25, "--seed", 1]
    done = site.run("match", *terms, "--json", "--pgn", pgn, check=False)
    pauses = 0
    while done.returncode:
        stopped, pauses = json.loads(done.stdout), pauses + 1
        assert (stopped["status"], pauses <= len(LASTING)) == ("paused", True), done.stderr
        assert all(not game["rated"] for game in stopped["games"] if game["result"] == "*")
        done = site.run("match", "--resume", stopped["id"], "--json", "--pgn", pgn, check=False)
    result = json.loads(done.stdout)

    assert pauses
    assert set(fake.faults) == {"hang", *PASSING, *LASTING, *BAD_REPLIES}
    games = read_pgn(pgn)
    assert len(games) == len(result["games"]) == 100
    for game, told in zip(games, result["games"], strict=True):
        board = game.end().board()
        # The position alone explains every result.
        assert board.outcome() or board.ply() == 16 or board.is_repetition(3)
        assert told["result"] == game.headers["Result"] == (board.result() if board.outcome() else "1/2-1/2")

    ledger = query(
        site,
        "SELECT slug, count(*), sum(input_tokens), sum(output_tokens) FROM players_call"
        " JOIN players_player p ON p.id = player_id GROUP BY slug",
    )
    for slug, calls, tokens_in, tokens_out in ledger:
        billed = fake.billed[MODELS[slug]]
        assert calls == result["players"][slug]["calls"] == fake.attempts[MODELS[slug]]
        assert (tokens_in, tokens_out) == (billed["input_tokens"], billed["output_tokens"])
    billed = fake.billed[GPT]
    gpt_usd = (billed["input_tokens"] * 0.75 + billed["output_tokens"] * 4.5) / 1e6
    assert result["players"][GPT]["cost_usd"] == pytest.approx(gpt_usd)
    # A fallback takes two of the model's own invalid replies, and never a provider's failure.
    fallbacks = query(site, "SELECT rejected FROM arena_move WHERE fallback")
    assert all(len(json.loads(rejected)) == 2 for [rejected] in fallbacks)
    spoiled = Counter(seen.model for seen in fake.requests if seen.fault in BAD_REPLIES)
    assert result["players"][GPT]["invalid_replies"] == spoiled[GPT]
    assert result["players"]["jev"]["fallbacks"] == result["players"]["jev"]["invalid_replies"] == 0


def test_a_killed_match_resumes_in_two_processes_with_no_move_lost_or_paid_twice(site, fake):
    site.env.update(fake.env)
    fake.latency = 0.02
    first = launch(site, "jev", "jev", "--games", 12, "--parallel", 4, "--max-moves", 5, "--no-preflight")
    wait_for_requests(fake, 30, first)
    first.kill()
    [match_id] = re.findall(r"--resume (\d+)", first.communicate()[1])
    before = query(site, "SELECT game_id, ply, uci FROM arena_move")
    rivals = [launch(site, "--resume", match_id, "--json") for _ in range(2)]
    result, same = (json.loads(process.communicate(timeout=120)[0]) for process in rivals)
    moves = query(site, "SELECT game_id, ply, uci FROM arena_move")
    assert (result["status"], len(result["games"]), result) == ("finished", 12, same)
    assert set(before) < set(moves)
    assert len(moves) == sum(game["plies"] for game in result["games"])
    assert len(moves) <= len(fake.requests) <= result["players"]["jev"]["calls"] <= len(moves) + 4


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_match_prints_its_result_and_how_to_go_on(site, fake, how):
    site.env.update(fake.env)
    fake.latency = 0.05
    process = launch(site, "jev", "random", "--games", 50, "--json")
    wait_for_requests(fake, 20, process)
    process.send_signal(how)
    out, err = process.communicate(timeout=60)
    result = json.loads(out)
    assert (process.returncode, result["status"]) == (130, "paused")
    assert {game["termination"] for game in result["games"]} == {"unfinished"}
    assert err.splitlines()[-1].endswith(f"match --resume {result['id']}")
    assert "Traceback" not in err


def test_a_spent_budget_is_no_error_and_can_be_raised(transactional_db, roster, fake):
    stopped = json.loads(match(GPT, "random", "--games", 4, "--max-moves", 5, "--budget", 0.01, "--json"))
    assert stopped["status"] == "paused"
    assert 0 < stopped["players"][GPT]["cost_usd"] <= 0.01
    assert "4 games" in match("--resume", stopped["id"], "--budget", 1)
    assert json.loads(match("--resume", stopped["id"], "--json"))["status"] == "finished"


def test_a_paused_match_counts_the_faults_of_the_move_in_hand(transactional_db, roster, fake):
    fake.script("illegal", "bad_key")
    told = summary(play(GPT, "random"))["players"][GPT]
    assert (told["calls"], told["invalid_replies"], told["provider_failures"]) == (2, 1, 1)


def test_the_report_states_the_whole_bill(transactional_db, roster, fake):
    rows = [line.split() for line in match(GPT, "random", "--games", 1, "--max-moves", 1).splitlines()]
    *trials, move = (call.cost_usd for call in Match.objects.get().calls.order_by("pk"))
    assert ["Cost", usd(sum(trials) + move), "$0"] in rows
    assert ["↳", "Preflight", usd(sum(trials)), "$0"] in rows
    assert ["Cost", "a", "move", usd(move), "$0"] in rows


def test_a_given_position_is_played_with_each_colour_and_written_whole(transactional_db, roster, tmp_path):
    match("greedy", "search", "--games", 2, "--fen", MATE_IN_ONE_FEN[:-8], "--pgn", tmp_path / "out.pgn")
    headers = [game.headers for game in read_pgn(tmp_path / "out.pgn")]
    assert [(each["FEN"], each["Result"]) for each in headers] == [(MATE_IN_ONE_FEN, "1-0")] * 2
    assert headers[0]["White"] == headers[1]["Black"]


def test_a_quote_plays_nothing(roster, fake):
    assert "±" in match("jev", GPT, "--games", 100, "--quote")
    assert json.loads(match("jev", GPT, "--quote", "--json"))["cost_usd"] > 0
    assert (Match.objects.count(), fake.requests) == (0, [])


def test_a_quote_needs_no_key(roster):
    assert json.loads(match("jev", GPT, "--quote", "--json"))["cost_usd"] > 0


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["random"], "two or more"),
        (["random", "nobody"], "no player called 'nobody'.*greedy"),
        (["random", "jev"], "TYPESAFE_API_KEY"),
        (["random", "greedy", "--max-moves", "0"], "Move limit"),
        (["random", "greedy", "--fen", ""], "not a FEN"),
        (["random", "greedy", "--pgn", "."], "Cannot write"),
        (["--resume", "7"], "no match 7"),
        (["--resume", "7", "--games", "3"], "keeps its players and terms"),
    ],
)
def test_a_mistake_gets_one_line_and_starts_nothing(roster, arguments, problem):
    with pytest.raises(CommandError, match=problem) as refusal:
        match(*arguments)
    assert "\n" not in str(refusal.value)
    assert not Match.objects.exists()
