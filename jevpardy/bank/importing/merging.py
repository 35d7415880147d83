"""What a stored clue becomes when a file has a row for it."""

from dataclasses import replace

from jevpardy.bank.entries import Entry
from jevpardy.bank.importing.rows import Row, ruled_both_ways
from jevpardy.bank.responses import among


def rewritten(old: Entry, row: Row) -> Row:
    """A row of an export has the last word on every field that it gives."""
    given = row.layout.columns
    new = replace(
        row,
        value=row.value if row.worth else old.value,
        accepted=row.accepted if "accepted" in given else old.accepted,
        rejected=row.rejected if "rejected" in given else old.rejected,
        status=row.status or old.status,
    )
    if both := [text for text in new.right_but_rejected if text not in old.right_but_rejected]:
        raise ruled_both_ways(row.where, both[0])
    return new


def mended(old: Entry, row: Row) -> Row:
    """Any other row leaves the status and the curators' rulings alone, and a mapped value is only a guess."""
    ruled = among([*row.accepted, *row.rejected], [*old.accepted, *old.rejected])
    overturned = among(old.rejected, [row.answer]) if row.answer != old.answer else []
    return replace(
        row,
        value=row.value if row.worth == row.value and not row.layout.scraped else old.value,
        accepted=(*old.accepted, *(text for text in row.accepted if text not in ruled)),
        rejected=(
            *(text for text in old.rejected if text not in overturned),
            *(text for text in row.rejected if text not in ruled),
        ),
        status=old.status,
    )
