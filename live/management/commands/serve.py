import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError


class Command(BaseCommand):
    help = "Set up the database if needed, and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the IPv4 address to listen on")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free port")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        try:
            listener = socket.create_server((host, port), backlog=1024)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}") from error
        shown_host = "127.0.0.1" if host == "0.0.0.0" else host
        settings.ALLOWED_HOSTS.append(shown_host)
        address = settings.PUBLIC_URL or f"http://{shown_host}:{listener.getsockname()[1]}"

        from live.server import serve

        print(f"Jev Arena is at {address}/", flush=True)
        serve(listener, address)
