"""Reads a file of clues, recognising its format by its content."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO

from charset_normalizer import from_bytes

from jevpardy.bank.entries import VALUES
from jevpardy.bank.importing import documents, sheets
from jevpardy.bank.importing.layouts import Record, Skip
from jevpardy.bank.importing.limits import MAX_BYTES, MAX_CLUES, BadFile, check_size
from jevpardy.bank.importing.rows import Row, read_row
from jevpardy.bank.importing.values import map_values
from jevpardy.bank.progress import Track

ZIP_SIGNATURE = b"PK\x03\x04"


@dataclass
class Reading:
    format: str = ""
    rows: list[Row] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)


def read_file(file: IO[bytes], track: Track) -> Reading:
    reading = Reading()
    for count, record in enumerate(track(_records(file), "Reading", None), 1):
        if count > MAX_CLUES:
            raise BadFile(
                f"The file has over the limit of {MAX_CLUES:,} clues. Split it and import each part."
            )
        row = read_row(record) if isinstance(record, Record) else record
        if isinstance(row, Row):
            reading.format = row.layout.name
            reading.rows.append(row)
        elif row:
            reading.skipped.append(row)
    if not reading.rows:
        raise BadFile("The file holds no clues.")
    _set_values(reading.rows)
    return reading


def _set_values(rows: list[Row]) -> None:
    columns = [(row.category.casefold(), row.show) for row in rows]
    for row, mapped in zip(rows, map_values([row.worth for row in rows], columns), strict=True):
        row.value = mapped
        # An export's values are ours already, whatever else has been typed into the file.
        if row.key and isinstance(row.worth, float) and row.worth in VALUES:
            row.value = int(row.worth)


def _records(file: IO[bytes]) -> Iterator[Record | Skip]:
    data = file.read(MAX_BYTES + 1)
    check_size(len(data))
    if data.startswith(ZIP_SIGNATURE):
        from jevpardy.bank.importing.workbooks import read_workbook  # openpyxl is slow to import

        return read_workbook(data)
    text = _decode(data)
    if not text or text.isspace():
        raise BadFile("The file is empty.")
    return documents.read_json(text) if documents.OPENING.match(text) else sheets.read_delimited(text)


def _decode(data: bytes) -> str:
    # With a sample of one byte the library has no style to guess from, as it does badly on short
    # sheets, and takes the first of these encodings that fits the whole file.
    match = from_bytes(
        data, steps=1, chunk_size=1, preemptive_behaviour=False, cp_isolation=["utf_8", "utf_16", "cp1252"]
    ).best()
    if match is None or "\0" in str(match)[:4]:  # UTF-16 with no BOM would be misread
        raise BadFile(
            "The file is not xlsx, or text in UTF-8, UTF-16 with a BOM or Windows-1252. Save it as UTF-8."
        )
    return str(match)
