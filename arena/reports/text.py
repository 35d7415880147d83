"""Reports and tables for the terminal."""

import textwrap

from arena.models import Match
from arena.reports.bundle import Bundle
from arena.reports.collect import bundle_of
from arena.reports.report import report_on
from arena.reports.tables import Table, tables_of

WIDTH = 100


def describe(match: Match) -> str:
    return describe_bundle(bundle_of(match))


def describe_bundle(bundle: Bundle) -> str:
    report = report_on(bundle)
    cautions = (textwrap.fill(_printable(f"Caution: {caution}"), WIDTH) for caution in report.cautions)
    # The sentence stays on one line, to be copied.
    return "\n\n".join([*map(lay_out, tables_of(bundle, report)), *cautions, _printable(report.sentence)])


def lay_out(table: Table) -> str:
    rows = [[_printable(cell) for cell in row] for row in [[table.title, *table.columns[1:]], *table.rows]]
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ["  ".join([label.ljust(first), *map(str.rjust, cells, others)]) for label, *cells in rows]
    lines.insert(1, "-" * len(lines[0]))
    return "\n".join([*lines, *textwrap.wrap(_printable(table.note), WIDTH)])


def _printable(text: str) -> str:
    """Names come from people, models and other people's bundles, and must not drive the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
