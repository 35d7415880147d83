"""Plain INSERTs and UPDATEs for the few writes made at every step of every game.

The ORM compiles a statement each time, which costs several times as much as running it. These are
built once from the model's fields. They send no signals and call no `save` or `pre_save`.
"""

from functools import cache
from typing import Any, TypeAlias

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, JSONField, Model

from live.fields import CompressedTextField

Fields: TypeAlias = "list[Field[Any, Any]]"
# Every database takes these as they are, unless the field encodes them.
PLAIN_TYPES = {int, float, str, bool}
ENCODING_FIELDS = {JSONField, CompressedTextField}


def insert(row: Model) -> None:
    """Sets the row's automatic primary key."""
    connection = connections[DEFAULT_DB_ALIAS]
    returning = connection.features.can_return_columns_from_insert
    sql, fields = _insert_statement(type(row), returning)
    with connection.cursor() as cursor:
        cursor.execute(sql, _prepared(connection, fields, [getattr(row, f.attname) for f in fields]))
        row.pk = cursor.fetchone()[0] if returning else cursor.lastrowid
    row._state.adding = False


def save(row: Model, names: tuple[str, ...], **only_if: Any) -> bool:
    """Write the named fields. False if the stored row is gone, or differs from `only_if`."""
    return update(type(row), {name: getattr(row, name) for name in names}, pk=row.pk, **only_if)


def update(model: type[Model], values: dict[str, Any], **where: Any) -> bool:
    """Like `filter(**where).update(**values)`, for plain values and tests of equality."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update_statement(model, tuple(values), tuple(where))
    with connection.cursor() as cursor:
        cursor.execute(sql, _prepared(connection, fields, [*values.values(), *where.values()]))
        return bool(cursor.rowcount)


def _prepared(connection: BaseDatabaseWrapper, fields: Fields, values: list[Any]) -> list[Any]:
    return [
        value
        if type(value) in PLAIN_TYPES and type(field) not in ENCODING_FIELDS
        else field.get_db_prep_save(value, connection)
        for field, value in zip(fields, values, strict=True)
    ]


@cache
def _insert_statement(model: type[Model], returning: bool) -> tuple[str, Fields]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field is not meta.pk]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    sql = f'INSERT INTO "{meta.db_table}" ({columns}) VALUES ({", ".join(["%s"] * len(fields))})'
    return f'{sql} RETURNING "{meta.pk.column}"' if returning else sql, fields


@cache
def _update_statement(
    model: type[Model], names: tuple[str, ...], tested: tuple[str, ...]
) -> tuple[str, Fields]:
    meta = model._meta
    by_name = {"pk": meta.pk} | {field.attname: field for field in meta.concrete_fields}
    fields = [by_name[name] for name in (*names, *tested)]
    terms = [f'"{field.column}" = %s' for field in fields]
    changes, tests = ", ".join(terms[: len(names)]), " AND ".join(terms[len(names) :])
    return f'UPDATE "{meta.db_table}" SET {changes} WHERE {tests}', fields
