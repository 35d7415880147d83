"""Writes millions of rows in a minute, which the ORM cannot."""

from contextlib import contextmanager

from django.db import connection, models


def execute(sql, *values):
    with connection.cursor() as cursor:
        cursor.execute(sql, values or None)
        return cursor.fetchall() if cursor.description else []


def insert(model, rows):
    """Each row is a dict of the same columns. The other columns take their defaults."""
    if not rows:
        return
    fields, blank = [f for f in model._meta.concrete_fields if f.attname in rows[0]], model()
    rest = [f for f in model._meta.concrete_fields if f not in fields and f is not model._meta.auto_field]
    defaults = _stored(blank, rest)
    database = connection.cursor().db
    to_convert = [f for f in fields if isinstance(f, models.DateField | models.JSONField)]
    for row in rows:
        row.update({f.attname: f.get_db_prep_save(row[f.attname], database) for f in to_convert})
    values = ([*(row[f.attname] for f in fields), *defaults] for row in rows)
    _write(model._meta.db_table, [f.column for f in fields + rest], values)


def stamp(model, patterns, games, where="1 = 1", **expressions):
    """Give each game `g` a copy of the unsaved rows in `patterns[g.id % len(patterns)]`.

    `expressions` are SQL for the columns in which the copy differs from the pattern's row `p`.
    """
    meta = model._meta
    fields = [f for f in meta.concrete_fields if f is not meta.auto_field or "id" in expressions]
    execute(f"CREATE TEMP TABLE pattern AS SELECT 0 AS pattern, * FROM {meta.db_table} LIMIT 0")
    values = ([number, *_stored(row, fields)] for number, rows in enumerate(patterns) for row in rows)
    _write("pattern", ["pattern", *(f.column for f in fields)], values)
    execute("CREATE INDEX by_pattern ON pattern (pattern)")
    chosen = ", ".join(expressions.get(f.attname, f'p."{f.column}"') for f in fields)
    # SQLite keeps the order of a cross join, so the rows lie game by game, as they would after real play.
    execute(
        f"INSERT INTO {meta.db_table} ({_names(f.column for f in fields)}) SELECT {chosen} "
        f"FROM {games._meta.db_table} g CROSS JOIN pattern p "
        f"WHERE p.pattern = g.id % {len(patterns)} AND {where}"
    )
    execute("DROP TABLE pattern")


@contextmanager
def unguarded():
    """SQLite with no journal and no checks, and with its indexes built once, at the end."""
    execute("PRAGMA journal_mode=OFF")
    execute("PRAGMA cache_size=-400000")
    indexes = execute(
        "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL "
        "AND tbl_name IN ('players_call', 'jevpardy_attempt', 'jevpardy_square', 'judge_verdict')"
    )
    for name, _ in indexes:
        execute(f'DROP INDEX "{name}"')
    with connection.constraint_checks_disabled():
        yield
    for _, sql in indexes:
        execute(sql)
    connection.close()


def _stored(row, fields):
    database = connection.cursor().db
    return [field.get_db_prep_save(field.pre_save(row, True), database) for field in fields]


def _names(columns):
    return ", ".join(f'"{column}"' for column in columns)


def _write(table, columns, values):
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {table} ({_names(columns)}) VALUES ({', '.join(['%s'] * len(columns))})", values
        )
