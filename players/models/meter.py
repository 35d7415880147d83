from django.db import connection, models

TAKE = (
    'INSERT INTO players_meter ("key", used) VALUES (%s, %s) ON CONFLICT ("key") '
    "DO UPDATE SET used = players_meter.used + excluded.used WHERE players_meter.used + excluded.used <= %s"
)


class MeterManager(models.Manager["Meter"]):
    def take(self, key: str, amount: int, limit: int) -> bool:
        """Add `amount` unless that would pass `limit`. One statement, so it holds across processes."""
        if amount > limit:
            return False
        with connection.cursor() as cursor:
            cursor.execute(TAKE, [key, amount, limit])
            return bool(cursor.rowcount)


class Meter(models.Model):
    """A running total that may not pass a limit: money in a budget, or actions in a time window."""

    key = models.CharField(primary_key=True, max_length=120)
    used = models.BigIntegerField()

    objects = MeterManager()

    def __str__(self) -> str:
        return self.key
