"""Finds the table in a sheet, whatever stands above it and whatever separates its cells."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from jevpardy.bank.cells import unguard
from jevpardy.bank.importing.layouts import Layout, Record, check_header, recognise
from jevpardy.bank.importing.limits import MAX_LINE, MAX_ROWS, BadFile, quoted

HEADER_ROWS = 50
SEPARATORS = ",;\t|"
# Stands for a row that cannot be split. Above the header, that does no harm.
UNREADABLE: list[Any] = []

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_TEXT_AFTER_QUOTES = re.compile(r'(?:^|\t)"[^"\t\r\n]*" *[^" \t\r\n]', re.MULTILINE)


class Table(NamedTuple):
    label: str  # goes before a row's number in messages
    rows: Iterator[list[Any]]


class NoHeader(BadFile):
    def __init__(self, near_miss: str = "") -> None:
        self.near_miss = near_miss
        super().__init__(
            near_miss
            or "No header row was found. A sheet needs columns named category, clue and answer, "
            "and a JSON file must start with [ or {."
        )


def read_delimited(text: str) -> Iterator[Record]:
    """The separator is whichever gives a header."""
    near_miss = ""
    for separator in SEPARATORS:
        try:
            return read_table(Table("Row", _split(text, separator)))
        except NoHeader as error:
            near_miss = near_miss or error.near_miss
    raise NoHeader(near_miss)


def read_table(table: Table, ragged: bool = False) -> Iterator[Record]:
    near_miss = ""
    for number, row in enumerate(islice(table.rows, HEADER_ROWS), 1):
        header, where = tuple(map(str, row)), f"{table.label} {number}"
        layout = recognise(header)
        if not layout.missing:
            check_header(header, layout, where)
            return _records(table, number, header, layout, ragged)
        if len(layout.missing) == 1 and not near_miss:
            near_miss = f"{where}: the header has no {layout.missing[0]} column. Add or rename one."
    raise NoHeader(near_miss)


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
