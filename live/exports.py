"""Downloads that stream, so that their size costs no memory."""

import csv
import io
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header

CHUNK_CHARACTERS = 64_000
FORMULA_MARKS = ("=", "+", "-", "@", "\t", "\r", "\n")
CONTENT_TYPES = {
    "csv": "text/csv",
    "json": "application/json",
    "jsonl": "application/jsonl",
    "pgn": "application/x-chess-pgn",
}

Row = Mapping[str, Any]


def as_text(cell: object) -> object:
    """A spreadsheet would run a cell that looks like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_MARKS) else cell


def csv_lines(columns: Sequence[str], rows: Iterable[Row]) -> Iterator[str]:
    buffer = io.StringIO()
    writer = csv.writer(buffer)

    def line(cells: Iterable[object]) -> str:
        buffer.seek(0)
        buffer.truncate()
        writer.writerow(cells)
        return buffer.getvalue()

    yield line(columns)
    for row in rows:
        yield line(as_text(row[column]) for column in columns)


def json_object(members: Row) -> Iterator[str]:
    """A member that is an iterator is written as a list, a line an item, without being gathered first."""
    encode = DjangoJSONEncoder(ensure_ascii=False, allow_nan=False).encode
    yield "{"
    for position, (name, value) in enumerate(members.items()):
        yield (",\n" if position else "") + f"{encode(name)}: "
        if isinstance(value, Iterator):
            yield "["
            for index, item in enumerate(value):
                yield f"{',' if index else ''}\n{encode(item)}"
            yield "\n]"
        else:
            yield encode(value)
    yield "}\n"


def download(request: HttpRequest, filename: str, pieces: Iterable[str]) -> StreamingHttpResponse:
    """The file's extension gives its type. `pieces` may query the database as it goes."""
    chunks = _joined(pieces)
    return StreamingHttpResponse(
        # Under ASGI, Django would gather a synchronous iterator whole before it sent anything.
        _off_the_loop(chunks) if isinstance(request, ASGIRequest) else chunks,
        content_type=f"{CONTENT_TYPES[filename.rpartition('.')[2]]}; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )


def _joined(pieces: Iterable[str]) -> Iterator[str]:
    buffer = io.StringIO()
    for piece in pieces:
        buffer.write(piece)
        if buffer.tell() >= CHUNK_CHARACTERS:
            yield buffer.getvalue()
            buffer = io.StringIO()
    yield buffer.getvalue()


async def _off_the_loop(chunks: Iterator[str]) -> AsyncIterator[str]:
    while chunk := await sync_to_async(lambda: next(chunks, ""))():
        yield chunk
