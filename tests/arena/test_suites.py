import json
import random
import re
from html import unescape

import chess
import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from arena.bots import seed_bots
from arena.models import Puzzle, SuiteRun
from arena.suites import tasks
from players.models import Call
from tests.fakes.brains import Brain, Saying

pytestmark = pytest.mark.django_db(transaction=True)

HEADER = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags"
# After Kh8, either rook mates.
TWO_MATES = "two01,6k1/6pp/8/8/8/8/8/RR4K1 b - - 0 30,g8h8 a1a8,500,80,90,10,mate mateIn1,,"
MATE_IN_TWO = "two02,r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 b - - 0 30,g8h8 d2d8 a8d8 d1d8,900,80,90,10,mateIn2,,"


class Playing(Brain):
    """Picks the first of these moves that is offered."""

    def __init__(self, *moves):
        self.moves = moves

    def weigh(self, state, question, rng):
        return {next(move for move in self.moves if move in question["criteria"]): 1}


@pytest.fixture
def suite(roster, capsys):
    seed_bots()

    def suite(*arguments):
        capsys.readouterr()
        call_command("suite", *arguments, "--json")
        return json.loads(capsys.readouterr().out)

    return suite


@pytest.fixture
def load(tmp_path):
    def load(content, *arguments):
        path = tmp_path / "puzzles.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("import_puzzles", path, *arguments)

    return load


def test_no_mate_in_one_is_overlooked():
    rng, board, found = random.Random(1), chess.Board(), 0
    for _ in range(1500):
        board = chess.Board() if board.is_game_over() or board.ply() > 120 else board
        moves = list(board.legal_moves)
        mates = [move for move in moves if board.san(move).endswith("#")]
        assert tasks.mates(board) == mates
        found += len(mates)
        board.push(rng.choice(moves))
    assert found > 10


def test_generated_positions_have_a_mate_and_a_way_to_miss_it():
    boards = [tasks.mate_in_one(random.Random(seed)).position.board for seed in range(10)]
    assert len({board.fen() for board in boards}) == 10
    assert all(0 < len(tasks.mates(board)) < board.legal_moves.count() for board in boards)


def test_a_missed_mate_is_drawn_with_the_move_played_and_the_mates(suite, client):
    run = suite("mate", "random", "--positions=1", "--seed=3")
    page = client.get(reverse("arena:suite_run", args=[run["id"]])).text

    *right, played = json.loads(unescape(re.search(r'data-arrows="([^"]+)"', page)[1]))
    mates = {move.uci() for move in tasks.mates(chess.Board(run["positions"][0]["fen"]))}
    assert {arrow["uci"] for arrow in right} == mates
    assert played["played"]
    assert played["uci"] not in mates


def test_a_seed_gives_everyone_the_same_positions(suite):
    finder, guesser = (suite("mate", bot, "--positions=8", "--seed=3") for bot in ("hints-only", "random"))
    assert [each["fen"] for each in finder["positions"]] == [each["fen"] for each in guesser["positions"]]
    assert guesser["solved"] < 3 < finder["solved"] == 8
    assert suite("mate", "random", "--positions=1")["positions"][0]["fen"] != finder["positions"][0]["fen"]


def test_the_legal_move_rate_counts_first_tries_and_every_call_is_paid_for(suite, fake, client):
    fake.script("unparsable")
    run = suite("legal", "gpt-5.4-nano", "--positions=6", "--protocol=choice")
    assert (run["tried"], run["solved"], run["invalid_replies"], run["calls"]) == (6, 5, 1, 7)
    assert run["cost_usd"] == pytest.approx(sum(call.cost_usd for call in Call.objects.all()))
    assert "83.3%" in client.get(reverse("arena:suites")).text
    assert client.get(reverse("arena:suite_run", args=[run["id"]])).text.count("<chess-board") == 1


def test_a_providers_failure_is_no_wrong_answer(suite, fake):
    fake.always("bad_key")
    with pytest.raises(CommandError, match="Only 0 of 20 positions"):
        suite("mate", "jev", "--positions=20")
    assert not SuiteRun.objects.get().trials.exists()


def test_the_budget_stops_a_run_and_keeps_its_results(suite, fake):
    with pytest.raises(CommandError, match="budget"):
        suite("legal", "jev", "--positions=200", "--protocol=choice", "--budget=0.001")
    run = SuiteRun.objects.get()
    assert 0 < run.tried == run.trials.count() < 200
    assert run.cost_usd <= 0.001


@pytest.mark.parametrize(
    ("puzzle", "moves", "played", "solved"),
    [
        (TWO_MATES, ["a1a8"], "Ra8#", True),
        (TWO_MATES, ["b1b8"], "Rb8#", True),
        (TWO_MATES, ["b1b7"], "Rb7", False),
        (MATE_IN_TWO, ["d2d8", "d1d8"], "Rd8+ Rxd8#", True),
        (MATE_IN_TWO, ["d2d8", "h2h3"], "Rd8+ h3", False),
    ],
)
def test_a_puzzle_needs_its_whole_line_or_any_mate(suite, fake, load, puzzle, moves, played, solved):
    load(puzzle)
    fake.brain = Playing(*moves)
    (position,) = suite("puzzles", "jev")["positions"]
    assert (position["played"], position["solved"]) == (played, solved)
    assert chess.Board(position["fen"]).turn == chess.WHITE


@pytest.mark.parametrize(
    ("moves", "played", "drawn"),
    [(["h2h3"], "h3", ["d2d8", "h2h3"]), (["d2d8", "h2h3"], "Rd8+ h3", []), (["d2d8", "a1h7"], "Rd8+", [])],
)
def test_a_puzzle_has_arrows_only_if_it_was_missed_where_it_began(
    suite, fake, load, client, moves, played, drawn
):
    load(MATE_IN_TWO)
    fake.brain = Saying(*(json.dumps({"move": move}) for move in moves))
    run = suite("puzzles", "gpt-5.4-nano")
    page = client.get(reverse("arena:suite_run", args=[run["id"]])).text

    assert run["positions"][0]["played"] == played
    arrows = json.loads(unescape(re.search(r'data-arrows="([^"]+)"', page)[1]))
    assert [arrow["uci"] for arrow in arrows] == drawn


def test_puzzles_are_shown_by_rating(suite, load, client):
    load(f"{TWO_MATES}\n{MATE_IN_TWO}")
    page = client.get(reverse("arena:suite_run", args=[suite("puzzles", "greedy")["id"]])).text
    assert "400 to 799" in page
    assert suite("puzzles", "greedy", "--min-rating=800")["tried"] == 1


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["puzzles", "random"], "import_puzzles"),
        (["mate", "nobody"], "no player called 'nobody'"),
        (["mate", "\udcff"], "no player called"),
        (["puzzles", "random", f"--min-rating={10**30}"], "--min-rating must be"),
        (["mate", "jev"], "TYPESAFE_API_KEY"),
        (["mate", "random", "--positions=0"], "--positions must be"),
        (["mate", "random", "--budget=nan"], "--budget must be"),
    ],
)
def test_a_mistake_gets_one_line_and_stores_nothing(suite, arguments, complaint):
    with pytest.raises(CommandError, match=complaint):
        suite(*arguments)
    assert not SuiteRun.objects.exists()


@pytest.mark.parametrize(
    "content",
    [
        f"{HEADER}\n{TWO_MATES}\n",
        TWO_MATES,
        f"\ufeff{HEADER}\r\n\r\n{TWO_MATES}\r\n,,,\r\n",
        f"{HEADER}\n{TWO_MATES}".replace(",", ";"),
        f"{HEADER}\n{TWO_MATES}".replace(",", "\t"),
        f"{HEADER}\n{TWO_MATES}".replace("500", "500.0"),
        "Rating, puzzle_id, moves, fen\n500, two01, g8h8 a1a8, 6k1/6pp/8/8/8/8/8/RR4K1 b - - 0 30",
    ],
    ids=["lichess", "headless", "windows", "semicolons", "tabs", "floats", "reordered"],
)
def test_puzzles_import_however_they_were_saved_and_only_once(load, content):
    load(content)
    load(content)
    assert list(Puzzle.objects.values_list("id", "moves", "rating")) == [("two01", "g8h8 a1a8", 500)]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (f"{TWO_MATES}\n{MATE_IN_TWO.replace('d2d8', 'd2e8')}", "Line 2: illegal uci"),
        (TWO_MATES.replace(" a1a8", ""), "end with the solver's"),
        (TWO_MATES.replace("6k1", "8"), "cannot arise"),
        (TWO_MATES.replace("500", "1.500"), "rating '1.500'"),
        (f"{TWO_MATES}\n{MATE_IN_TWO.replace('two02', 'two01')}", "also has the id two01"),
        ("name,age\nBo,3", "needs a PuzzleId"),
        (HEADER, "holds no puzzles"),
        (b"\x28\xb5\x2f\xfd\xff", "not UTF-8"),
    ],
)
def test_a_bad_file_imports_nothing(load, content, complaint):
    with pytest.raises(CommandError, match=complaint):
        load(content)
    assert not Puzzle.objects.exists()


def test_an_id_that_a_spreadsheet_took_for_a_number_is_kept(load):
    load(TWO_MATES.replace("two01", "6E+087"))
    assert Puzzle.objects.get().pk == "6E+087"


def test_a_long_file_stops_at_the_limit_and_says_so(load, capsys):
    load(f"{TWO_MATES}\n{MATE_IN_TWO}", "--limit=1")
    assert Puzzle.objects.count() == 1
    assert "Raise --limit" in capsys.readouterr().err
