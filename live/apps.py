import atexit

from django.apps import AppConfig
from django.db import connection


class LiveConfig(AppConfig):
    name = "live"

    def ready(self) -> None:
        if connection.vendor == "postgresql":
            from live.postgres import replace_nuls

            replace_nuls()
            atexit.register(connection.close_pool)  # type: ignore[attr-defined]
