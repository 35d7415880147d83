"""The `jevarena` command: Django's commands, on a data folder that sets itself up."""

import atexit
import gc
import io
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, execute_from_command_line, get_commands
from django.db import DatabaseError

from config import __version__

HELP_FLAGS = {"-h", "--help"}
ON_THE_DATABASE_AS_IT_IS = {"backup", "restore"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Results are files as often as not, so the locale must not change their bytes.
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    arguments = sys.argv[1:]
    if not arguments or arguments[0].startswith(("--host", "--port", "--web-only")):
        arguments.insert(0, "serve")
    if arguments[0] == "version" or "--version" in arguments:
        print(f"Jev Arena {__version__}")
        return
    if arguments[0] == "runserver":
        sys.exit("Use `serve`. Django's `runserver` has no sockets and would play no games.")
    try:
        _set_up_django()
        if _needs_a_site(arguments):
            from live.setup import prepare_database

            prepare_database()
        # `check` still runs them. Before other commands they would only import every view.
        BaseCommand.requires_system_checks = []
        execute_from_command_line(["jevarena", *arguments])
    except ImproperlyConfigured as error:
        sys.exit(f"Bad setting: {error}")
    except DatabaseError as error:
        sys.exit("Cannot use the database: " + str(error).partition("\n")[0])
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except OSError as error:
        sys.exit(f"Cannot go on: {error}")


def _set_up_django() -> None:
    """Searching modules for garbage, as they load and at exit, would take a fifth of a short command."""
    gc.disable()
    django.setup()
    gc.freeze()
    gc.enable()
    # Last in, first out. One collection closes the connections of the threads that have ended.
    atexit.register(gc.freeze)
    atexit.register(gc.collect)


def _needs_a_site(arguments: list[str]) -> bool:
    app = get_commands().get(arguments[0], "django.core")
    return (
        app != "django.core"
        and arguments[0] not in ON_THE_DATABASE_AS_IT_IS
        and not HELP_FLAGS & {*arguments}
    )
