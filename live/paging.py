"""Pages of rows, newest first, found by id. A page costs the same at any depth, and nothing is counted."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Model, Q, QuerySet

M = TypeVar("M", bound=Model)
Row = TypeVar("Row")

PAGE_SIZE = 25
LONGEST_ID = 18


@dataclass(frozen=True, slots=True)
class Page(Generic[Row]):
    """`newer` goes in the address as ?after= and `older` as ?before=. Each is None at that end."""

    rows: list[Row]
    newer: int | None
    older: int | None


def page_of(
    rows: QuerySet[M], query: Mapping[str, object], *, any_of: Sequence[Q] = (Q(),), size: int = PAGE_SIZE
) -> Page[M]:
    """Conditions in `any_of` are searched one by one, each along its index, where an OR would be sorted."""
    after, before = _cursor(query.get("after")), _cursor(query.get("before"))
    if after:
        window = rows.filter(pk__gt=after).order_by("pk")
    else:
        window = (rows.filter(pk__lt=before) if before else rows).order_by("-pk")
    found = {pk for case in any_of for pk in window.filter(case).values_list("pk", flat=True)[: size + 1]}
    ids = page_of_keys(found, after, before, size)
    shown = sorted(rows.filter(pk__in=ids.rows).order_by(), key=lambda row: -row.pk)
    return Page(shown, ids.newer, ids.older)


def page_of_keys(found: Set[int], after: int | None, before: int | None, size: int) -> Page[int]:
    """`found` holds the keys nearest to the cursor: more than `size` of them, if there are so many."""
    keys = sorted(found, reverse=not after)[:size]
    if not keys:
        return Page([], None, None)
    more = len(found) > size
    has_newer, has_older = (more, True) if after else (bool(before), more)
    return Page(keys, max(keys) if has_newer else None, min(keys) if has_older else None)


def _cursor(value: object) -> int | None:
    text = str(value)
    return int(text) if text.isdecimal() and len(text) <= LONGEST_ID else None
