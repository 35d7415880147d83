"""Moves entries in and out of the database in bulk, without the cost of a model instance for each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from django.db import connection
from django.db.models import Model, QuerySet

from jevpardy.bank.entries import Entry, hash_answer, hash_text
from jevpardy.bank.models import Alternative, Category, Clue, Status
from live.batches import batches

CLUE_COLUMNS = ("key", "value", "text", "answer", "status", "text_hash", "answer_hash", "category_id")


def read_entries(clues: QuerySet[Clue]) -> Iterator[Entry]:
    rows = clues.order_by("pk").values_list(
        "pk", "key", "category__name", "value", "text", "answer", "status"
    )
    for batch in batches(rows.iterator()):
        ruled: dict[tuple[int, bool], list[str]] = defaultdict(list)
        alternatives = Alternative.objects.filter(clue__in=[row[0] for row in batch])
        for pk, accepted, text in alternatives.values_list("clue", "accepted", "text"):
            ruled[pk, accepted].append(text)
        for pk, key, category, value, text, answer, status in batch:
            yield Entry(key, category, value, text, answer, (*ruled[pk, True],), (*ruled[pk, False],), status)


class Batch:
    """Entries with their rows worked out beforehand, as games may be waiting while they are saved."""

    def __init__(self, entries: Sequence[Entry], *, replacing: bool) -> None:
        """With `replacing`, an entry takes the place of the clue that has its key."""
        self._entries, self._replacing = entries, replacing
        self._rows = [_row(entry) for entry in entries]

    def save(self) -> None:
        entries = self._entries
        categories = _category_ids(entry.category for entry in entries)
        rows = ((*row, categories[entry.category]) for entry, row in zip(entries, self._rows, strict=True))
        insert(Clue, CLUE_COLUMNS, rows, unique=["key"] if self._replacing else [])
        Category.objects.filter(pk__in=categories.values()).note_filled()
        if self._replacing:
            Alternative.objects.filter(clue__key__in=[entry.key for entry in entries]).delete()
        ids = clue_ids(entry.key for entry in entries if entry.accepted or entry.rejected)
        alternatives = (
            (ids[entry.key], text, accepted)
            for entry in entries
            for accepted, texts in ((True, entry.accepted), (False, entry.rejected))
            for text in texts
        )
        insert(Alternative, ("clue_id", "text", "accepted"), alternatives)


def clue_ids(keys: Iterable[str]) -> dict[str, int]:
    return dict(Clue.objects.filter(key__in=list(keys)).values_list("key", "pk"))


def insert(
    model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]], unique: Sequence[str] = ()
) -> None:
    """What `bulk_create` does, several times faster. A row replaces one with the same `unique` columns."""
    quote = connection.ops.quote_name
    into = f"INSERT INTO {model._meta.db_table} ({', '.join(map(quote, columns))}) VALUES "
    placeholders, on_conflict = f"({', '.join(['%s'] * len(columns))})", ""
    if unique:
        changes = ", ".join(
            f"{quote(name)} = excluded.{quote(name)}" for name in columns if name not in unique
        )
        on_conflict = f" ON CONFLICT ({', '.join(map(quote, unique))}) DO UPDATE SET {changes}"
    with connection.cursor() as cursor:
        for batch in batches(rows):
            cursor.execute(into + ", ".join([placeholders] * len(batch)) + on_conflict, [*chain(*batch)])


def _row(entry: Entry) -> tuple[str | int, ...]:
    """All of CLUE_COLUMNS but the category, whose id may not exist yet."""
    hashes = hash_text(entry.clue), hash_answer(entry.answer)
    return entry.key, entry.value, entry.clue, entry.answer, entry.status or Status.PUBLISHED.value, *hashes


def _category_ids(names: Iterable[str]) -> dict[str, int]:
    """Creates the missing ones. Names that differ only in case are one category, spelt as first met."""
    hashes = {name: hash_text(name) for name in dict.fromkeys(names)}
    found = Category.objects.filter(name_hash__in=hashes.values()).values_list("name_hash", "pk")
    known = dict(found)
    missing: dict[int, str] = {}
    for name, name_hash in hashes.items():
        if name_hash not in known:
            missing.setdefault(name_hash, name)
    if missing:
        insert(Category, ("name_hash", "name"), missing.items())
        known = dict(found.all())
    return {name: known[name_hash] for name, name_hash in hashes.items()}
