from django.db import models

from arena.models.choices import Hints, Protocol


class Entry(models.Model):
    """A whole configuration, which is what gets a rating. Bots and people see no prompt, so have none."""

    player = models.ForeignKey("players.Player", models.PROTECT, related_name="chess_entries")
    version = models.CharField(max_length=250, blank=True, help_text="The model, as its replies named it.")
    settings = models.CharField(max_length=120, blank=True, help_text="Such as effort=low.")
    protocol = models.CharField(max_length=10, choices=Protocol, blank=True)
    hints = models.CharField(max_length=10, choices=Hints, blank=True)
    prompt_version = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(
                fields=["player", "version", "settings", "protocol", "hints", "prompt_version"],
                name="one_entry_a_configuration",
            )
        ]

    def __str__(self) -> str:
        return f"{self.player} ({self.details})" if self.details else str(self.player)

    @property
    def details(self) -> str:
        prompt = [self.protocol, f"hints: {self.hints}", f"prompt v{self.prompt_version}"]
        return ", ".join(filter(None, [self.version, self.settings, *(prompt if self.protocol else ())]))
