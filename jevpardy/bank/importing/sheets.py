"""Finds the table in a sheet, whatever stands above it and whatever separates its cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from jevpardy.bank.cells import unguard
from jevpardy.bank.importing.layouts import REQUIRED, Layout, Record, check_header, recognise
from jevpardy.bank.importing.limits import MAX_LINE, MAX_ROWS, BadFile, quoted

HEADER_ROWS = 50
SEPARATORS = ",;\t|"
# Stands for a row that cannot be split. Above the header, that does no harm.
UNREADABLE: list[Any] = []

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_TEXT_AFTER_QUOTES = re.compile(r'(?:^|\t)"[^"\t\r\n]*" *[^" \t\r\n]', re.MULTILINE)


class Table(NamedTuple):
    """One way to read a file: a worksheet, or a guess at the separator."""

    label: str  # goes before a row's number in messages
    rows: Iterator[list[Any]]


def read_delimited(text: str) -> Iterator[Record]:
    return read_tables((Table("Row", _split(text, separator)) for separator in SEPARATORS), guesses=True)


def read_tables(tables: Iterable[Table], guesses: bool = False) -> Iterator[Record]:
    """The records of every table that has a header, or only of the first if they are `guesses`."""
    found = False
    nearest = (
        "No header row was found. A sheet needs columns named category, clue and answer, "
        "and a JSON file must start with [ or {."
    )
    for label, rows in tables:
        for number, row in enumerate(islice(rows, HEADER_ROWS), 1):
            header = tuple(str(cell) for cell in row)
            layout = recognise(header)
            if not layout.missing:
                check_header(header, layout, f"{label} {number}")
                yield from _records(Table(label, rows), number, header, layout, ragged=not guesses)
                found = True
                break
            if len(layout.missing) == len(REQUIRED) - 2:
                nearest = (
                    f"{label} {number}: the header has no {layout.missing[0]} column. Add or rename one."
                )
        if found and guesses:
            return
    if not found:
        raise BadFile(nearest)


def _records(
    table: Table, header_row: int, header: tuple[str, ...], layout: Layout, ragged: bool
) -> Iterator[Record]:
    width = max(index for index, name in enumerate(header, 1) if name.strip())
    for number, row in enumerate(table.rows, header_row + 1):
        where = f"{table.label} {number}"
        if number > MAX_ROWS:
            raise BadFile(f"The file has over the limit of {MAX_ROWS:,} rows, empty ones included.")
        if row is UNREADABLE:
            raise BadFile(
                f"{where}: a quotation mark is out of place or never closed. "
                'Quote the whole cell, and write each " in it as "".'
            )
        # A spreadsheet gives every row the header's length, so a longer one was typed and has been cut.
        if not ragged and len(row) > len(header) and (extra := "".join(row[width:]).strip()):
            raise BadFile(
                f"{where} has more cells than the header, ending in {quoted(extra)}. "
                "Put double quotes around any cell that holds the separator."
            )
        if any(row) and tuple(row) != header:
            yield Record(where, layout, [unguard(cell) if isinstance(cell, str) else cell for cell in row])


def _lines(text: str) -> Iterator[str]:
    for number, line in enumerate(_LINE.finditer(text), 1):
        if len(line[1]) > MAX_LINE:
            raise BadFile(f"Line {number} has over the limit of {MAX_LINE:,} characters.")
        yield line[1].rstrip(" ") + "\n"


def _split(text: str, separator: str) -> Iterator[list[str]]:
    # Many programs write TSV with no quoting, so that a quotation mark is just a character.
    unquoted = separator == "\t" and _TEXT_AFTER_QUOTES.search(text)
    reader = csv.reader(
        _lines(text),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if unquoted else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    while True:
        try:
            yield from reader
            return
        except csv.Error:
            yield UNREADABLE
