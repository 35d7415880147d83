"""Postgres refuses the NUL character, which SQLite stores and which any model or person can send."""

import re
from typing import Any

from psycopg import adapters
from psycopg.abc import Buffer
from psycopg.types.json import Jsonb, JsonbDumper
from psycopg.types.string import StrDumperUnknown

# Escaped backslashes are matched too, so that a "u0000" after one is left alone.
_ESCAPES = re.compile(rb"\\\\|(\\u0000)")


class _Text(StrDumperUnknown):
    def dump(self, obj: str) -> Buffer | None:
        return super().dump(obj.replace("\0", "\N{REPLACEMENT CHARACTER}"))


class _Json(JsonbDumper):
    def dump(self, obj: Any) -> Buffer | None:
        text = super().dump(obj)
        return text and without_nuls(text)


def without_nuls(json: Buffer) -> bytes:
    return _ESCAPES.sub(lambda found: rb"\ufffd" if found[1] else found[0], json)


def replace_nuls() -> None:
    adapters.register_dumper(str, _Text)
    adapters.register_dumper(Jsonb, _Json)
