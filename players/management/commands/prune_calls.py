from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from players import ledger
from players.models import Call, Meter

# Small enough that games on a live site never wait long to write.
BATCH = 500
MOST_DAYS = 36_500


class Command(BaseCommand):
    help = "Empty the raw requests and replies of old calls. Results, tokens and costs stay."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--days", type=int, default=30, help="keep the last so many days (default: 30)")
        parser.add_argument("--dry-run", action="store_true", help="only count")

    def handle(self, *args: Any, days: int, dry_run: bool, **options: Any) -> None:
        if not 0 <= days <= MOST_DAYS:
            raise CommandError(f"--days must be from 0 to {MOST_DAYS}.")
        now = timezone.now()
        prunable = Call.objects.filter(started_at__lt=now - timedelta(days)).exclude(request="", reply="")
        yesterday = ledger.daily_key(now.date() - timedelta(1))
        stale = Meter.objects.filter(key__startswith=ledger.DAILY, key__lt=yesterday)
        if dry_run:
            self.stdout.write(
                f"Would empty {prunable.count():,} calls and drop {stale.count():,} old counters."
            )
            return
        emptied, ids = 0, [0]
        while ids := list(
            prunable.filter(pk__gt=ids[-1]).order_by("pk").values_list("pk", flat=True)[:BATCH]
        ):
            emptied += Call.objects.filter(pk__in=ids).update(request="", reply="")
        self.stdout.write(f"Emptied {emptied:,} calls and dropped {stale.delete()[0]:,} old counters.")
