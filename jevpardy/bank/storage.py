"""Moves entries in and out of the database in bulk, without the cost of a model instance for each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

from jevpardy.bank.entries import Entry, hash_answer, hash_text
from jevpardy.bank.models import Alternative, Category, Clue, Status

T = TypeVar("T")

BATCH = 2000
CLUE_COLUMNS = ("category_id", "value", "text", "answer", "status", "text_hash", "answer_hash", "key")


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH)):
        yield batch


def read_entries(clues: QuerySet[Clue]) -> Iterator[Entry]:
    rows = clues.order_by("pk").values_list(
        "pk", "key", "category__name", "value", "text", "answer", "status"
    )
    for batch in batches(rows.iterator(BATCH)):
        ruled: dict[tuple[int, bool], list[str]] = defaultdict(list)
        alternatives = Alternative.objects.filter(clue__in=[row[0] for row in batch])
        for pk, accepted, text in alternatives.values_list("clue", "accepted", "text"):
            ruled[pk, accepted].append(text)
        for pk, key, category, value, text, answer, status in batch:
            yield Entry(key, category, value, text, answer, (*ruled[pk, True],), (*ruled[pk, False],), status)


def write_entries(entries: Sequence[Entry]) -> dict[str, int]:
    """Add one batch of entries, replacing the clues that have their keys. Returns each key's clue id."""
    category_ids = _category_ids(entry.category for entry in entries)
    rows = [
        (
            category_ids[entry.category],
            entry.value,
            entry.clue,
            entry.answer,
            entry.status or Status.PUBLISHED.value,
            hash_text(entry.clue),
            hash_answer(entry.answer),
            entry.key,
        )
        for entry in entries
    ]
    insert(Clue, CLUE_COLUMNS, rows, unique=["key"])
    Category.objects.filter(pk__in=category_ids.values()).note_filled()
    ids = dict(Clue.objects.filter(key__in=[entry.key for entry in entries]).values_list("key", "pk"))
    Alternative.objects.filter(clue__in=ids.values()).delete()
    alternatives = [
        (ids[entry.key], text, accepted)
        for entry in entries
        for accepted, texts in ((True, entry.accepted), (False, entry.rejected))
        for text in texts
    ]
    insert(Alternative, ("clue_id", "text", "accepted"), alternatives)
    return ids


def insert(
    model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]], unique: Sequence[str] = ()
) -> None:
    """What `bulk_create` does, several times faster. A row replaces one with the same `unique` columns."""
    names = [connection.ops.quote_name(column) for column in columns]
    sql = f"INSERT INTO {model._meta.db_table} ({', '.join(names)}) VALUES ({', '.join(['%s'] * len(names))})"
    if unique:
        sql += f" ON CONFLICT ({', '.join(map(connection.ops.quote_name, unique))}) DO UPDATE SET "
        sql += ", ".join(f"{name} = excluded.{name}" for name in names)
    with connection.cursor() as cursor:
        cursor.executemany(sql, rows)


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
        insert(Category, ("name_hash", "name"), list(missing.items()))
        known = dict(found.all())
    return {name: known[name_hash] for name, name_hash in hashes.items()}
