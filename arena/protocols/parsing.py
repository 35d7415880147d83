"""Reads a model's final answer from its text. When in doubt it refuses, and the model is asked again."""

import json
import re
from typing import Any

import chess

from arena.models import Fault
from arena.protocols.base import InvalidReply

# The answer is at the end, and a reply can be any length.
LONGEST_READ = 20_000
MOVE = r"(?:[O0]-[O0](?:-[O0])?|[KQRBN]?[a-h]?[1-8]?[x-]?[a-h][1-8](?:=?[QRBNqrbn])?)[+#]?(?![\w=-])"
NUMBER = r"-?\d{1,6}(?![\w%]|[.,]\d)"
MOVE_NUMBER = r"(?:\d{1,4} ?(?:\.{1,3}|…) ?|\.{3}|…)"
FINAL_ANSWER = re.compile(r"final (?:answer|move|choice)(?: is)?", re.IGNORECASE)
LABEL = re.compile(r"\b(?:answer|move|choice|option|number|id)(?: is)? ?[:=]", re.IGNORECASE)
MARKUP = re.compile(r"\\boxed|\\text|[*`$\"'{}\[\]]")

_move_first = re.compile(rf"[\s:=]*{MOVE_NUMBER}?({MOVE})(?! ?(?:or\b|/))")
_move_alone = re.compile(rf"{MOVE_NUMBER}?({MOVE})[.!]*")
# After a preposition, a square is a place and not a pawn's move.
_move_anywhere = re.compile(rf"(?<![\w-])(?<!\bon )(?<!\bto )(?<!\bof )(?<!\bfrom )(?<!\bthe ){MOVE}")
_number_first = re.compile(rf"[\s:=#]*(?:(?i:move|option|number) #?)?({NUMBER})(?! ?(?:or\b|/))")
_number_alone = re.compile(rf"#?({NUMBER})[.)]?")
# Only after a word or a mark that announces it: "mate in 2" is no answer.
_ANNOUNCED = r"(?:[,.;:!—→]\s|\b(?:so|thus|therefore|is|play|choose|pick|select|with|move|option|number) #?)"
_number_last = re.compile(rf"{_ANNOUNCED}({NUMBER})[.!]?\Z", re.IGNORECASE)
_number_anywhere = re.compile(rf"(?<![\w.+-]){NUMBER}")
_move_beside = re.compile(rf"[.):…]* ?(?:[-–—] )?\(?({MOVE})")


def json_object(text: str) -> dict[str, Any] | None:
    """Hosts that do not enforce a schema may wrap it in a code fence or a sentence."""
    try:
        found = json.loads(text[text.find("{") : text.rfind("}") + 1])
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None


def final_move(board: chess.Board, text: str) -> chess.Move:
    text = _plain(text)
    found = _stated(text, _move_first, _move_alone)
    if found is None:
        # With no answer marked, the text must open with a move and name no other.
        found = _move_first.match(text)
        if not found or any(other != found[1] for other in _move_anywhere.findall(text)):
            raise InvalidReply(Fault.UNPARSABLE, "The reply gave no single final move.")
    return legal_move(board, found[1])


def legal_move(board: chess.Board, written: str) -> chess.Move:
    """SAN or UCI, read strictly: bxc4 is never a bishop's move."""
    try:
        return board.parse_san(written)
    except chess.AmbiguousMoveError:
        raise InvalidReply(Fault.ILLEGAL, f"{written} could be more than one move.") from None
    except ValueError:
        raise InvalidReply(Fault.ILLEGAL, f"{written} is not a legal move here.") from None


def numbered_move(board: chess.Board, moves: list[chess.Move], text: str) -> chess.Move:
    """The move whose number, counted from 1, is the answer."""
    text = _plain(text)
    found = _stated(text, _number_first, _number_alone) or _unmarked_number(text)
    if found is None:
        return final_move(board, text)
    written = found[1]
    if not 1 <= int(written) <= len(moves):
        raise InvalidReply(Fault.ILLEGAL, f"There is no move {written}; they run from 1 to {len(moves)}.")
    move = moves[int(written) - 1]
    # "1. e4" may count the game's moves rather than ours.
    if (both := _move_beside.match(found.string, found.end(1))) and legal_move(board, both[1]) != move:
        raise InvalidReply(Fault.UNPARSABLE, f"Move {written} is not {both[1]}.")
    return move


def _plain(text: str) -> str:
    return MARKUP.sub("", text[-LONGEST_READ:]).strip()


def _stated(text: str, first: re.Pattern[str], alone: re.Pattern[str]) -> re.Match[str] | None:
    """What follows the last "final answer", or else stands on the last line, or else on the first."""
    *before, after = FINAL_ANSWER.split(text)
    if before:
        return first.match(after)
    last_line = text.rpartition("\n")[2].strip()
    *before, after = LABEL.split(last_line)
    found = first.match(after) if before else alone.fullmatch(last_line)
    return found or alone.fullmatch(text.partition("\n")[0].strip())


def _unmarked_number(text: str) -> re.Match[str] | None:
    """A number that ends the text, or the only number if it opens it."""
    first, last = _number_first.match(text), _number_last.search(text)
    if last:
        return last if not first or first[1] == last[1] else None
    return first if first and len(set(_number_anywhere.findall(text))) == 1 else None
