import asyncio
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from players.models import Player
from players.probe import probe_all


class Command(BaseCommand):
    help = "Make one or two small, paid calls to each hosted model that has a key, and report what came back."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slugs", nargs="*", metavar="PLAYER", help="check only these")

    def handle(self, *args: Any, slugs: list[str], **options: Any) -> None:
        hosted = {
            player.slug: player for player in Player.objects.machines().order_by("pk") if player.is_hosted
        }
        if unknown := [slug for slug in slugs if slug not in hosted]:
            raise CommandError(f"{unknown[0]!r} is not a hosted player. Choose from: {', '.join(hosted)}.")
        chosen = [hosted[slug] for slug in slugs] or [
            player for player in hosted.values() if player.enabled and (player.api_key or not player.key_name)
        ]
        if not chosen:
            names = dict.fromkeys(player.key_name for player in hosted.values() if player.key_name)
            raise CommandError(f"No key is set. Set any of {', '.join(names)}.")
        findings = asyncio.run(probe_all(chosen))
        for finding in findings:
            self.stdout.write(f"{'ok    ' if finding.passed else 'FAILED'} {finding.text}")
        if failed := sum(not finding.passed for finding in findings):
            raise CommandError(f"{failed} of {len(findings)} failed.")
