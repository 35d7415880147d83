"""Makes Postgres take any text that SQLite takes."""

from psycopg import adapters
from psycopg.abc import Buffer
from psycopg.types.json import Jsonb, JsonbDumper
from psycopg.types.string import StrDumperUnknown

from live.text import storable, without_nuls


class _Text(StrDumperUnknown):
    def dump(self, obj: str) -> Buffer | None:
        return super().dump(without_nuls(obj))


class _Json(JsonbDumper):
    def dump(self, obj: object) -> Buffer | None:
        encoded = super().dump(obj)
        return encoded and storable(str(encoded, "utf-8")).encode()


def replace_nuls() -> None:
    adapters.register_dumper(str, _Text)
    adapters.register_dumper(Jsonb, _Json)
