"""Reads an xlsx workbook's cells as the curator saw them."""

import io
import re
import warnings
from collections.abc import Iterator
from functools import cache
from typing import Any
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError

import openpyxl

from jevpardy.bank.importing.layouts import Record, Skip
from jevpardy.bank.importing.limits import MAX_ROWS, MAX_UNZIPPED_BYTES, BadFile
from jevpardy.bank.importing.rows import Mangled
from jevpardy.bank.importing.sheets import NoHeader, Table, read_table

MAX_COLUMNS = 100
# openpyxl has no error type for a damaged file. XML parsers raise a kind of SyntaxError.
DAMAGE = (BadZipFile, ZlibError, SyntaxError, LookupError, OSError, ValueError, TypeError, EOFError)

# It warns of styles and extensions that it would drop on saving, and nothing is saved here.
warnings.filterwarnings("ignore", module="openpyxl")


def read_workbook(data: bytes) -> Iterator[Record | Skip]:
    try:
        if sum(member.file_size for member in ZipFile(io.BytesIO(data)).infolist()) > MAX_UNZIPPED_BYTES:
            raise BadFile(f"The workbook unzips to over the limit of {MAX_UNZIPPED_BYTES // 1000**2} MB.")
        yield from _read_sheets(data)
    except DAMAGE as error:
        raise BadFile("The file is not a readable xlsx workbook. Save it again as xlsx or CSV.") from error


def _read_sheets(data: bytes) -> Iterator[Record | Skip]:
    @cache
    def workbook(results: bool) -> Any:
        return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results)

    def cells(title: str, results: bool) -> Iterator[tuple[int, Any]]:
        sheet = workbook(results)[title]
        sheet.reset_dimensions()  # some programs state them wrongly
        yield from enumerate(sheet.iter_rows(max_row=MAX_ROWS))

    def rows(title: str) -> Iterator[list[Any]]:
        # Formulas' results take a second pass over the file, which starts only if there is a formula.
        results = cells(title, results=True)
        for number, row in cells(title, results=False):
            if any(cell.data_type == "f" for cell in row):
                computed = next(found for at, found in results if at == number)
                row = [new if _was_computed(new) else old for old, new in zip(row, computed, strict=True)]
            yield [_shown(cell) for cell in row[:MAX_COLUMNS]]

    titles = [sheet.title for sheet in workbook(False).worksheets if sheet.sheet_state == "visible"]
    failures = {}
    for title in titles:
        try:
            yield from read_table(Table(f'Sheet "{title}", row', rows(title)), ragged=True)
        except NoHeader as error:
            failures[title] = error.near_miss
    if len(failures) == len(titles):
        raise NoHeader(max(failures.values(), default=""))
    for title in failures:
        yield Skip(f'Sheet "{title}"', "It has no header with category, clue and answer.")


def _was_computed(cell: Any) -> bool:
    """A formula that gives empty text has no value either, but it does have a type."""
    return cell.value is not None or cell.data_type == "str"


def _shown(cell: Any) -> str | Mangled:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return Mangled(f"the error {value}")
    if cell.data_type == "d":
        return Mangled("a date or time, which may not be what was typed")
    if cell.data_type != "n":
        return str(value)
    pattern = cell.number_format
    if pattern.endswith("%"):
        return f"{value * 100:.12g}%"
    if padded := re.fullmatch(r"(0+)(?:\.(0+))?", pattern):
        return f"{value:0{len(pattern)}.{len(padded[2] or '')}f}"
    return f"{value:.15g}"
