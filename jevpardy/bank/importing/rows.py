"""Turns a record's cells into a clue's fields, or says what is wrong with them."""

import html
import re
import sys
from dataclasses import dataclass
from typing import Any

import nh3

from jevpardy.bank import cells
from jevpardy.bank.entries import MAX_ANSWER, MAX_CATEGORY, MAX_CLUE, MAX_KEY, Entry, tidy
from jevpardy.bank.importing.layouts import REQUIRED, Layout, Record, Skip
from jevpardy.bank.importing.limits import MAX_ALTERNATIVES, BadFile, quoted
from jevpardy.bank.importing.values import Worth, read_worth
from jevpardy.bank.models import Status

LONGEST = {"category": MAX_CATEGORY, "clue": MAX_CLUE, "key": MAX_KEY}
STATUSES = {status: status for status in ("", *Status.values)}

_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_BREAK = re.compile(r"<(?=(?:br|p|div|li)\b)", re.IGNORECASE)
_ESCAPED_QUOTE = re.compile(r"""\\(?=["'])""")


@dataclass(frozen=True, slots=True)
class Mangled:
    """A cell that a spreadsheet has turned into something else. It matters only in a column that is read."""

    into: str


@dataclass(slots=True, kw_only=True)
class Row(Entry):
    """A clue as its file gives it. The key is blank unless the file is an export."""

    where: str
    layout: Layout
    show: str = ""  # tells apart the columns of one category in an archive of games
    worth: Worth = None


def read_row(record: Record) -> Row | Skip | None:
    """None for a row with nothing in it."""
    where, layout = record.where, record.layout
    category, clue, answer = texts = [_text(record, field) for field in REQUIRED]
    if layout.wrapped and len(clue) > 1 and {clue[0], clue[-1]} <= {*"'‘’"}:
        clue = texts[1] = clue[1:-1].strip()
    if not clue and not answer:
        return Skip(where, "It has no clue and no answer.", category) if category else None
    if not all(texts):
        missing = REQUIRED[texts.index("")]
        if layout.scraped:  # archives have gaps, and nobody can fill them
            return Skip(where, f"It has no {missing}.", clue)
        raise BadFile(f"{where} has no {missing}. Fill it in, or remove the row.")

    row = Row(_text(record, "key"), sys.intern(category), 0, clue, answer, where=where, layout=layout)
    row.show = sys.intern(str(_cell(record, "show")))
    row.accepted, row.rejected = _texts(record, "accepted"), _texts(record, "rejected")
    if not row.key and (both := row.right_but_rejected):
        if not layout.scraped:
            raise ruled_both_ways(where, both[0])
        row.rejected = tuple(text for text in row.rejected if text not in both)

    status, value = _text(record, "status"), _text(record, "value")
    if status.lower() not in STATUSES:
        raise BadFile(f"{where}: the status {quoted(status)} is not draft, published or retired.")
    row.status = STATUSES[status.lower()]
    try:
        row.worth = read_worth(value)
    except ValueError:
        raise BadFile(
            f"{where}: the value {quoted(value)} is unclear. Write 100 to 500, or nothing."
        ) from None
    return row


def ruled_both_ways(where: str, response: str) -> BadFile:
    return BadFile(f"{where}: {quoted(response)} is both accepted and rejected. Keep it as one of them.")


def _cell(record: Record, field: str) -> Any:
    index = record.layout.columns.get(field)
    return None if index is None or index >= len(record.cells) else record.cells[index]


def _text(record: Record, field: str) -> str:
    return _clean(_cell(record, field), record, field)


def _texts(record: Record, field: str) -> tuple[str, ...]:
    if not (cell := _cell(record, field)):
        return ()
    items = cells.split(cell) if isinstance(cell, str) else cell if isinstance(cell, list) else [cell]
    if len(items) > MAX_ALTERNATIVES:
        raise BadFile(f"{record.where} has over the limit of {MAX_ALTERNATIVES} {field} answers.")
    texts = (_clean(item, record, f"{field} answer") for item in items)
    return tuple(dict.fromkeys(filter(None, texts)))


def _clean(cell: Any, record: Record, field: str) -> str:
    if cell is None:
        return ""
    if isinstance(cell, Mangled):
        raise BadFile(f"{record.where}: the {field} is {cell.into}. Format the cell as text and retype it.")
    if isinstance(cell, list | dict):
        raise BadFile(f"{record.where}: the {field} must be text, not a list or an object.")
    text = tidy(str(cell))
    if record.layout.scraped and ("<" in text or "&" in text or "\\" in text):
        text = tidy(_without_markup(text))
    if len(text) > (limit := LONGEST.get(field, MAX_ANSWER)):
        raise BadFile(
            f"{record.where}: the {field} has {len(text):,} characters, over the limit of {limit:,}."
        )
    return text


def _without_markup(text: str) -> str:
    text = _ESCAPED_QUOTE.sub("", text)
    if _TAG.search(text):
        text = nh3.clean(_BREAK.sub(" <", text), tags=set())
    return html.unescape(text)
