"""Reads puzzles from Lichess's CSV, or from an extract of it with or without the header."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import chess

from arena.models import Puzzle

# In the order of Lichess's file, whose other columns are not needed.
COLUMNS = ["puzzleid", "fen", "moves", "rating"]
HIGHEST_RATING = 5000


class BadPuzzleFile(Exception):
    pass


def read(lines: Iterable[str]) -> Iterator[Puzzle]:
    lines = iter(lines)
    head = list(islice(lines, 20))
    rows = csv.reader(chain(head, lines), delimiter=max(",;\t", key="".join(head).count), strict=True)
    columns = COLUMNS
    positions: dict[str, str] = {}
    try:
        for row in rows:
            cells = [" ".join(cell.split()) for cell in row]
            if "fen" in (names := [re.sub("[^a-z]", "", cell.lower()) for cell in cells]):
                columns = names
            elif any(cells):
                puzzle = _puzzle(dict(zip(columns, cells, strict=False)))
                if positions.setdefault(puzzle.pk, puzzle.fen) != puzzle.fen:
                    raise ValueError(f"an earlier, different puzzle also has the id {puzzle.pk}.")
                yield puzzle
    except UnicodeDecodeError:
        raise
    except (ValueError, csv.Error) as error:
        raise BadPuzzleFile(f"Line {rows.line_num}: {error}") from error


def _puzzle(row: dict[str, str]) -> Puzzle:
    if not all(row.get(column) for column in COLUMNS):
        raise ValueError("a puzzle needs a PuzzleId, a FEN, Moves and a Rating.")
    # Extracts that went through a spreadsheet have ids such as 6E+087.
    if not re.fullmatch(r"[!-~]{1,20}", row["puzzleid"]):
        raise ValueError(f"{row['puzzleid'][:30]!r} is not a puzzle's id.")
    if (
        not (rating := re.fullmatch(r"([0-9]{1,4})([.,]0{1,2})?", row["rating"]))
        or int(rating[1]) > HIGHEST_RATING
    ):
        raise ValueError(
            f"the rating {row['rating'][:30]!r} is not a plain whole number up to {HIGHEST_RATING}."
        )
    board = chess.Board(row["fen"])
    if not board.is_valid() or len(fen := board.fen()) > 100:
        raise ValueError("that position cannot arise in a game of chess.")
    moves = [board.push_uci(uci) for uci in row["moves"].split()]
    if len(moves) % 2 or not all(moves):
        raise ValueError("the moves must begin with the opponent's and end with the solver's.")
    return Puzzle(row["puzzleid"], fen, " ".join(move.uci() for move in moves), int(rating[1]))
