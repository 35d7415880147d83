"""Where this site's Redis is, and the name that the site goes by there."""

from functools import cache

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from redis import Redis, RedisError
from redis.connection import parse_url

from live.membership import CannotJoin

TIMEOUTS = {"socket_connect_timeout": 5, "socket_timeout": 5}


def check() -> None:
    try:
        with Redis.from_url(settings.REDIS_URL, **TIMEOUTS) as redis:
            redis.ping()
    except (RedisError, TypeError, ValueError) as error:
        raise CannotJoin(f"Cannot use the Redis at REDIS_URL: {error}") from error


@cache
def site_name() -> str:
    """Every site has a room.1, and Redis's pub/sub ignores database numbers, so sites need names."""
    born = MigrationRecorder(connection).migration_qs.earliest("pk").applied
    return f"jevarena-{born:%Y%m%d%H%M%S%f}-{parse_url(settings.REDIS_URL).get('db', 0)}"  # type: ignore[no-untyped-call]
