import asyncio
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from live import node
from live.membership import taking_part


class Command(BaseCommand):
    help = "Run games for a cluster, without serving pages."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A worker needs REDIS_URL. Without a cluster, `serve` runs the games itself.")
        with taking_part(serves_pages=False):
            print("The worker is ready.", flush=True)
            asyncio.run(node.run_until_signalled())
