from django.db import models


class Backlog(models.Model):
    """Counts the calls for one kind of background work, so that a single job can answer many."""

    kind = models.CharField(primary_key=True, max_length=20)
    requested = models.PositiveBigIntegerField(default=0)
    served = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return self.kind

    @property
    def job_key(self) -> str:
        return f"{self.kind}.{self.served + 1}"
