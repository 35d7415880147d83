from typing import Any

from django.core.management import BaseCommand

from live.setup import rebuilding


class Command(BaseCommand):
    help = "Recompute the ratings of both games from the stored games."

    def handle(self, *args: Any, **options: Any) -> None:
        for _, summary in rebuilding.send(None):
            self.stdout.write(str(summary))
