"""Reads settings from the environment and refuses bad values at start."""

import contextlib
import math
import os
import re
import secrets
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import parse_stream
from environ import Env
from filelock import FileLock
from platformdirs import user_data_path

YES, NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


def read_env_file(name: str) -> None:
    """A line passed over could be a spending cap, and a line quoted in an error could be a key."""
    path = Path(text(name, ".env"))
    if not text(name) and not path.is_file():
        return
    try:
        with path.open(encoding="utf-8") as file:
            lines = list(parse_stream(file))
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot read {name} ({path}): {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ImproperlyConfigured(f"{path} must be saved as UTF-8.") from None
    # Backwards, so that the last line for a name wins.
    for key, value, (source, line), is_broken in reversed(lines):
        if is_broken or (key and value is None) or "\0" in source:
            # The parser counts from the blank lines before it.
            line += source.removesuffix(source.lstrip()).count("\n")
            raise ImproperlyConfigured(f"Line {line} of {path} must look like NAME=value.")
        if key and value is not None:
            os.environ.setdefault(key, value)


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: float) -> float:
    try:
        value = float(text(name, str(default)))
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise ImproperlyConfigured(f"{name} must be a number, 0 or more, not {text(name)!r}.")
    return value


def flag(name: str) -> bool:
    if (value := text(name, "0").lower()) not in YES + NO:
        raise ImproperlyConfigured(f"{name} must be true or false, not {text(name)!r}.")
    return value in YES


def one_of(name: str, default: str, *others: str) -> str:
    if (value := text(name, default)) not in (default, *others):
        raise ImproperlyConfigured(f"{name} must be one of {', '.join((default, *others))}, not {value!r}.")
    return value


def origin(name: str) -> str:
    value = text(name).rstrip("/").lower()
    if value and not re.fullmatch(r"https?://[a-z0-9.-]+(:\d+)?", value):
        raise ImproperlyConfigured(f"{name} must look like https://arena.example.org, with no path.")
    return value


def mail_settings(name: str) -> dict[str, Any]:
    try:
        return dict(Env.email_url_config(text(name))) if text(name) else {}
    except (ImproperlyConfigured, ValueError):
        # The library's own message may quote the password.
        raise ImproperlyConfigured(f"{name} must look like smtp+tls://user:password@host:587.") from None


def database_settings(name: str, default_file: Path) -> dict[str, Any]:
    if not text(name):
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": str(default_file)}
    if is_postgres := text(name).startswith(("postgres://", "postgresql://")):
        _need_cluster_extra(name, "psycopg", "psycopg_pool")
    if is_postgres or text(name).startswith("sqlite:///"):
        with contextlib.suppress(ValueError):
            return dict(Env.db_url_config(text(name)))
    raise ImproperlyConfigured(f"{name} must look like postgres://user:password@host:5432/name.")


def redis_url(name: str) -> str:
    if url := text(name):
        if not re.fullmatch(
            r"rediss?://([^/]*@)?([\w.-]+|\[[\w:]+\])(:\d{1,5})?(/\d*)?(\?.*)?|unix:///.+", url
        ):
            raise ImproperlyConfigured(f"{name} must look like redis://user:password@host:6379/0.")
        _need_cluster_extra(name, "channels_redis", "docket")
    return url


def _need_cluster_extra(name: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise ImproperlyConfigured(f'{name} needs the cluster extra. In a checkout: pip install ".[cluster]"')


def data_folder() -> Path:
    folder = Path(text("JEVARENA_DATA_DIR") or user_data_path("jevarena")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use {folder} as the data folder: {error.strerror}.") from error
    return folder


def stored_secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()
