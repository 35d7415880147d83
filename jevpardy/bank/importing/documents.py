"""Reads JSON: lines of objects, an array of them, an Open Trivia DB reply or a Jep! game."""

import json
import re
from collections.abc import Iterator
from typing import Any

from jevpardy.bank.importing.layouts import JEP, Record, recognise
from jevpardy.bank.importing.limits import BadFile

OPENING = re.compile(r'\s*(?:\{\s*["}]|\[\s*[{\]])')
_GAP = re.compile(r"[\s,]*")
# Numbers stay as written, so an answer of 3.10 keeps its zero.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)


def read_json(text: str) -> Iterator[Record]:
    try:
        for where, value in _values(text):
            yield from _records(where, value)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise BadFile(f"Line {error.lineno}, column {error.colno}: not valid JSON ({cause}).") from error
    except RecursionError as error:
        raise BadFile("The JSON is nested too deeply to be a file of clues.") from error


def _values(text: str) -> Iterator[tuple[str, Any]]:
    """The top-level values, or the items of a top-level array, without holding them all at once."""
    position = _after_gap(text, 0)
    in_array = text.startswith("[", position)
    position += in_array
    line, counted, item = 1, 0, 0
    while (position := _after_gap(text, position)) < len(text) or in_array:
        if in_array and text.startswith("]", position):
            position, in_array = position + 1, False
            continue
        line, counted, item = line + text.count("\n", counted, position), position, item + 1
        value, position = _DECODER.raw_decode(text, position)
        yield f"Item {item}" if in_array else f"Line {line}", value


def _after_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _records(where: str, value: Any) -> Iterator[Record]:
    fields = _fields(value, where)
    if "boards" in fields:
        yield from _jep_records(fields)
    elif holder := next((name for name in ("results", "clues") if isinstance(fields.get(name), list)), None):
        for number, item in enumerate(fields[holder], 1):
            yield _record(f"Item {number}", _fields(item, f"Item {number}"))
    else:
        yield _record(where, fields)


def _record(where: str, fields: dict[str, Any]) -> Record:
    layout = recognise(tuple(fields), in_json=True)
    if layout.missing:
        raise BadFile(f"{where} has no {layout.missing[0]}. Each clue needs category, clue and answer.")
    return Record(where, layout, list(fields.values()))


def _jep_records(game: dict[str, Any]) -> Iterator[Record]:
    for board_at, board in _children(game, "boards", "The game", "Board"):
        for category_at, category in _children(board, "categories", board_at, f"{board_at}, category"):
            for where, clue in _children(category, "clues", category_at, f"{category_at}, clue"):
                cells = [category.get("name"), *map(clue.get, ("clue", "answer", "value")), board_at]
                yield Record(where, JEP, cells)


def _children(parent: dict[str, Any], name: str, where: str, label: str) -> Iterator[tuple[str, Any]]:
    if not isinstance(parent.get(name), list):
        raise BadFile(f"{where} has no list of {name}.")
    for number, child in enumerate(parent[name], 1):
        yield f"{label} {number}", _fields(child, f"{label} {number}")


def _fields(value: Any, where: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise BadFile(f"{where} is not a JSON object.")
    return {name.lower(): field for name, field in value.items()}
