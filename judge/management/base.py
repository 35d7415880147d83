"""What the judge's commands share."""

import math
import uuid
from collections.abc import Sequence
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from judge.casefiles import BadCases
from judge.cases import Case, Ruling
from judge.ensemble import SITE, NoSuchJudge, named_panel
from players.calls import Budget, CallContext


class FileCommand(BaseCommand):
    """A missing or unusable file is the user's mistake, and gets one line."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except (BadCases, NoSuchJudge) as error:
            raise CommandError(error) from None
        except OSError as error:
            if error.filename is None:
                raise
            raise CommandError(f"{error.filename}: {error.strerror}") from None


class JudgingCommand(FileCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--judge",
            default=SITE,
            help="site (as configured; the default), offline, assisted, article, or a hosted model's slug",
        )
        parser.add_argument("--budget", type=float, default=5, metavar="USD", help="for hosted models (5)")

    def rule_all(self, cases: Sequence[Case], options: dict[str, Any]) -> list[Ruling]:
        if not 0 <= options["budget"] < math.inf:
            raise CommandError("--budget must be a number of dollars, 0 or more.")
        panel = named_panel(options["judge"])
        budget = Budget(f"judge.{uuid.uuid4().hex}", options["budget"], "This run's budget")
        with tqdm(total=len(cases), unit="case", disable=None, leave=False) as progress:
            return panel.rule_all(cases, CallContext("judge", budget=budget), progress.update)
