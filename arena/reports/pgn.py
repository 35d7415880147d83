"""Games as PGN. Stored moves are already in SAN, so no game is replayed."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

import chess
from django.db.models import Case, QuerySet, TextField, When
from django.db.models.functions import Cast, JSONArray

from arena.models import Game, Move, Termination
from arena.reports.batches import in_batches, moves_by_game

LONGEST_TEXT = 240
# The PGN standard allows only these words; the exact ending has a tag of its own.
STANDARD_TERMINATIONS: dict[str, str] = {
    Termination.MOVE_LIMIT: "adjudication",
    Termination.FORFEIT: "rules infraction",
    Termination.ABANDONED: "abandoned",
    Termination.ABORTED: "unterminated",
    "": "unterminated",
}
# Braces would end a comment, brackets could start a command or a game, and escapes in tags are
# read differently by different programs.
HARMLESS = str.maketrans('{}[]"\\', "()()'/")
BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
# A line may not begin with %, which tells readers to skip it.
LINE = re.compile(r"\S.{0,78}(?= [^%]|$)|\S.*?(?= [^%]|$)")
# What a move's comment is made from, as one value. Reading five columns of every move is far slower.
_NOTES = Case(
    When(book=False, fallback=False, reason="", rejected=[], then=None),
    default=Cast(
        JSONArray("book", "fallback", "reason", "reason_by", Cast("rejected", TextField())), TextField()
    ),
)


def export(games: QuerySet[Game]) -> Iterator[str]:
    """One piece of text for each game, in the order of the query."""
    related = games.select_related("match", "white", "black", "white_entry", "black_entry")
    own = (field.name for field in Game._meta.fields)
    for batch in in_batches(related.only(*own, "match__kind", "white__name", "black__name")):
        moves = moves_by_game([game.pk for game in batch], "san", _NOTES)
        for game in batch:
            tags = "".join(f'[{name} "{_plain(value)}"]\n' for name, value in _tags(game).items() if value)
            movetext = "\n".join(LINE.findall(" ".join(_tokens(game, moves[game.pk][: game.plies]))))
            yield f"{tags}\n{movetext}\n\n"


def _tags(game: Game) -> dict[str, str]:
    match = game.match
    custom_start = game.start_fen != chess.STARTING_FEN
    return {
        "Event": f"Jev Arena {match.get_kind_display().lower()} {match.pk}",
        "Site": "Jev Arena",
        "Date": f"{game.started_at:%Y.%m.%d}" if game.started_at else "????.??.??",
        "Round": str(game.number),
        "White": game.white.name,
        "Black": game.black.name,
        "Result": game.result,
        "SetUp": "1" if custom_start else "",
        "FEN": chess.Board(game.start_fen).fen() if custom_start else "",
        "Opening": game.opening,
        "PlyCount": str(game.plies),
        "Termination": STANDARD_TERMINATIONS.get(game.termination, "normal"),
        "Ending": game.termination,
        "Protocol": game.protocol,
        "Hints": game.hints,
        "WhiteConfiguration": game.white_entry.details if game.white_entry else "",
        "BlackConfiguration": game.black_entry.details if game.black_entry else "",
        "Fallbacks": str(game.fallbacks),
        "Rated": "yes" if game.rated else "no",
    }


def _tokens(game: Game, moves: Sequence[tuple[Any, ...]]) -> Iterator[str]:
    _, turn, *_, number = game.start_fen.split()
    interrupted = True
    for ply, (_, san, notes) in enumerate(moves, start=2 * int(number) + (turn == "b")):
        if ply % 2 == 0:
            yield f"{ply // 2}."
        elif interrupted:
            yield f"{ply // 2}..."
        yield san
        if interrupted := bool(comment := notes and _comment(*json.loads(notes))):
            yield f"{{{comment}}}"
    if game.termination:
        yield f"{{{game.get_termination_display()}.}}"
    yield game.result


def _comment(book: bool, fallback: bool, reason: str, reason_by: str, rejected: str) -> str:
    notes = ["Book."] if book else []
    notes += (f"Rejected, {each['fault']}: {_plain(each['problem'])}" for each in json.loads(rejected))
    if fallback:
        notes.append("Fallback: the arena chose this move.")
    elif reason:
        notes.append(f"{'Reason' if reason_by == Move.Author.PLAYER else 'Our summary'}: {_plain(reason)}")
    return " ".join(notes)


def _plain(text: str) -> str:
    text = BLANKS.sub(" ", text).strip().translate(HARMLESS)
    return text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 3]}..."
