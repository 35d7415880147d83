import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from live.membership import taking_part


class Command(BaseCommand):
    help = "Set up the database if needed, and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the IPv4 address to listen on")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free port")
        parser.add_argument(
            "--web-only", action="store_true", help="in a cluster, leave the games to workers"
        )

    def handle(self, *args: Any, host: str, port: int, web_only: bool, **options: Any) -> None:
        if web_only and not settings.REDIS_URL:
            raise CommandError("--web-only needs REDIS_URL, or nothing would run the games.")
        try:
            listener = socket.create_server((host, port), backlog=1024)
        except (OSError, OverflowError, TypeError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}") from error
        shown_host = "127.0.0.1" if host == "0.0.0.0" else host
        settings.ALLOWED_HOSTS.append(shown_host)
        address = settings.PUBLIC_URL or f"http://{shown_host}:{listener.getsockname()[1]}"

        from live.server import serve

        with taking_part(serves_pages=True):
            print(f"Jev Arena is at {address}/", flush=True)
            serve(listener, address, runs_jobs=not web_only)
