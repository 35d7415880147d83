"""Recognises a format from the names of its columns or keys."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from jevpardy.bank.importing.limits import BadFile, quoted

REQUIRED = ("category", "clue", "answer")
# The names that each field goes by, best first, as `_plain` spells them.
NAMES = {
    "category": ("category", "categoryname", "categories", "cat", "topic", "subject"),
    "clue": ("clue", "cluetext", "clues", "question", "questiontext", "questions", "q", "prompt"),
    "answer": ("answer", "correctanswer", "answers", "response", "correctresponse", "a", "question"),
    "value": ("value", "cluevalue", "points", "pointvalue", "amount", "difficulty", "level"),
    "accepted": ("accepted", "acceptedanswers", "accept", "alsoaccept", "alternatives", "alternativeanswers"),
    "rejected": ("rejected", "rejectedanswers", "reject", "incorrectanswers", "wronganswers"),
    "status": ("status",),
    "key": ("key",),
    "show": ("shownumber", "airdate"),
}


@dataclass(frozen=True, slots=True)
class Layout:
    name: str
    columns: dict[str, int]  # where each field that the file has is found
    scraped: bool = False  # its text is HTML, with backslashed quotes
    wrapped: bool = False  # its clues stand between single quotes

    @property
    def missing(self) -> list[str]:
        return [field for field in REQUIRED if field not in self.columns]


class Record(NamedTuple):
    """One row or object of a file, not yet understood."""

    where: str
    layout: Layout
    cells: Sequence[Any]


class Skip(NamedTuple):
    """A part of a file that is not imported."""

    where: str
    reason: str
    clue: str = ""


JEP = Layout("Jep!", {"category": 0, "clue": 1, "answer": 2, "value": 3, "show": 4}, scraped=True)


@lru_cache(maxsize=64)
def recognise(header: tuple[str, ...], in_json: bool = False) -> Layout:
    names = [_plain(name) for name in header]
    columns: dict[str, int] = {}
    for field, aliases in NAMES.items():
        free = (names.index(alias) for alias in aliases if alias in names)
        if (index := next((index for index in free if index not in columns.values()), None)) is not None:
            columns[field] = index
    # Some other sheet's "key" may be a row number, which must not pick a clue to replace.
    if "status" not in columns:
        columns.pop("key", None)

    present = set(names)
    if {"answer", "question"} <= present and "clue" not in present:
        if "dailydoublevalue" in present or {"comments", "airdate"} <= present:
            columns["clue"], columns["answer"] = columns["answer"], columns["clue"]
            return Layout("jwolle1 TSV", columns, scraped=True)
        if "show" in columns:
            return Layout(f"Kaggle {'JSON' if in_json else 'CSV'}", columns, scraped=True, wrapped=in_json)
    if {"q", "a", "dd"} <= present:
        return Layout("howardchung CSV", columns, scraped=True)
    if in_json and {"correctanswer", "incorrectanswers"} <= present:
        return Layout("Open Trivia DB", columns, scraped=True)
    return Layout("JSON" if in_json else "sheet", columns)


def check_header(header: Sequence[str], layout: Layout, where: str) -> None:
    names = [_plain(name) for name in header]
    for index in layout.columns.values():
        if names.count(names[index]) > 1:
            raise BadFile(f"{where}: two columns are called {quoted(header[index])}. Rename or remove one.")


def _plain(name: str) -> str:
    """ "Value ($)" and " clue_value" become "value" and "cluevalue"."""
    return re.sub(r"\(.*?\)|[\W_]", "", unicodedata.normalize("NFKC", name[:100]).casefold())
