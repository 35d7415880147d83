"""A text column that takes little room, for the raw bodies that are most of a site's bytes."""

import zlib
from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper

# SQLite's page size. Only past it does compressing save as much time in writing as it takes.
SHORTEST_COMPRESSED = 4096


class CompressedTextField(models.TextField[str, str]):
    """Postgres compresses long text by itself. SQLite does not, but lets a text column hold a zlib blob.

    So SQL cannot search inside a long value.
    """

    def get_db_prep_save(self, value: Any, connection: BaseDatabaseWrapper) -> Any:
        if connection.vendor == "sqlite" and isinstance(value, str) and len(value) >= SHORTEST_COMPRESSED:
            return zlib.compress(value.encode(), level=1)
        return super().get_db_prep_save(value, connection)

    def from_db_value(self, value: str | bytes | None, *_: object) -> str | None:
        return text_of(value)


def text_of(stored: str | bytes | None) -> str | None:
    return zlib.decompress(stored).decode() if isinstance(stored, bytes) else stored
