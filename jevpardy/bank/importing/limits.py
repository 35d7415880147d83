"""What an import refuses."""

MAX_MEGABYTES = 100
MAX_BYTES = MAX_MEGABYTES * 1000**2
MAX_UNZIPPED_BYTES = 4 * MAX_BYTES
MAX_CLUES = 300_000
MAX_ROWS = 2**20  # empty ones included, as in a full spreadsheet
MAX_LINE = 100_000
MAX_ALTERNATIVES = 200


class BadFile(Exception):
    """Says, in one line, what is wrong and where."""


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadFile(f"The file is over the limit of {MAX_MEGABYTES} MB. Split it and import each part.")


def quoted(text: str) -> str:
    """A cell's text, short enough for a message."""
    return f'"{" ".join(text[:40].split())}{"…" if len(text) > 40 else ""}"'
