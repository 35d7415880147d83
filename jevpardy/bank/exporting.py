"""Writes clues in the two forms that import reads back without loss."""

import csv
import io
import json
from collections.abc import Iterator

from django.db.models import QuerySet

from jevpardy.bank import cells
from jevpardy.bank.entries import Entry
from jevpardy.bank.models import Clue
from jevpardy.bank.storage import read_entries
from live.batches import batches

FORMATS = ("jsonl", "csv")
FIELDS = ("category", "value", "clue", "answer", "accepted", "rejected", "status", "key")


def export(clues: QuerySet[Clue], file_format: str) -> Iterator[str]:
    """The file's text, a batch of clues at a time."""
    write = _csv_rows if file_format == "csv" else _json_lines
    if file_format == "csv":
        yield ",".join(FIELDS) + "\r\n"
    yield from map(write, batches(read_entries(clues)))


def _json_lines(entries: list[Entry]) -> str:
    records = ({field: getattr(entry, field) for field in FIELDS} for entry in entries)
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def _csv_rows(entries: list[Entry]) -> str:
    text = io.StringIO()
    # A spreadsheet set to split on semicolons would otherwise cut a cell, and could run its second half.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    for entry in entries:
        values = (getattr(entry, field) for field in FIELDS)
        writer.writerow(
            cells.guard(cells.join(value) if isinstance(value, tuple) else str(value)) for value in values
        )
    return text.getvalue()
