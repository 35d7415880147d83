"""Pages of rows, newest first, found by id. A page costs the same at any depth, and nothing is counted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Model, Q, QuerySet

M = TypeVar("M", bound=Model)

PAGE_SIZE = 25
LONGEST_ID = 18


@dataclass(frozen=True, slots=True)
class Page(Generic[M]):
    """`newer` goes in the address as ?after= and `older` as ?before=. Each is None at that end."""

    rows: list[M]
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
    ids = sorted(found, reverse=not after)[:size]
    if not ids:
        return Page([], None, None)
    more = len(found) > size
    has_newer, has_older = (more, True) if after else (bool(before), more)
    shown = sorted(rows.filter(pk__in=ids).order_by(), key=lambda row: -row.pk)
    return Page(shown, max(ids) if has_newer else None, min(ids) if has_older else None)


def _cursor(value: object) -> int | None:
    text = str(value)
    return int(text) if text.isdecimal() and len(text) <= LONGEST_ID else None
