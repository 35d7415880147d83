import asyncio
import json
import math
import random
import uuid
from argparse import ArgumentParser
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from jevpardy.bank.entries import VALUES
from jevpardy.quiz import papers
from jevpardy.quiz.figures import Summary
from jevpardy.quiz.papers import QuizClue
from jevpardy.quiz.sitting import Candidate, Halted, Mark, candidates_for, sit
from jevpardy.spelling import DECODERS
from players.calls import Budget, CallContext
from players.models import Player


class Command(BaseCommand):
    help = "Have contestants answer the same clues, unpaced, and report accuracy, requests, cost and time."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("players", nargs="+", metavar="PLAYER", help="a slug, such as jev, local-llm or local-speller")
        source = parser.add_mutually_exclusive_group().add_argument
        source("--clues", type=Path, metavar="FILE", help="JSON Lines of {category, clue, answer}")
        source("--values", type=int, nargs="+", choices=VALUES, default=[], help="only these of the bank")
        add("--decoder", action="append", choices=list(DECODERS), help="repeat it to compare several")
        add("--limit", type=int, metavar="N", help="a file's first N clues, or N of the bank's at random")
        add("--seed", type=int, default=0, metavar="N", help="for the bank's sample (default 0)")
        add("--budget", type=float, default=5, metavar="USD", help="a hard limit for it all (default 5)")
        add("--json", action="store_true", help="print every response as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        if not 0 <= options["budget"] < math.inf:
            raise CommandError("--budget must be a number of dollars, 0 or more.")
        candidates = _candidates(options["players"], options["decoder"] or [])
        clues = _clues(options)
        marks: dict[str, dict[int, Mark]] = {key: {} for key in candidates}
        try:
            halts = asyncio.run(_sit_all(candidates, clues, options["budget"], marks))
            problem = CommandError(f"Stopped early. {' '.join(halts)}") if halts else None
        except KeyboardInterrupt:
            problem = CommandError("Interrupted.", returncode=130)
        summaries = {key: Summary.of(list(marks[key].values())) for key in candidates}
        if options["json"]:
            reports = [_report(candidates[key], summaries[key], clues, marks[key]) for key in candidates]
            self.stdout.write(json.dumps({"contestants": reports} if reports[1:] else reports[0]))
        elif any(marks.values()):
            self.stdout.write(_table(summaries))
        if problem:
            raise problem
        if unheard := [key for key, summary in summaries.items() if not summary.answered]:
            raise CommandError(f"No clue was answered. {marks[unheard[0]][0].error}")


def _candidates(slugs: list[str], decoders: list[str]) -> dict[str, Candidate]:
    machines = {player.slug: player for player in Player.objects.machines().order_by("pk")}
    chosen: list[Candidate] = []
    for slug in slugs:
        if slug not in machines or not (ways := candidates_for(machines[slug])):
            ready = ", ".join(player.slug for player in Player.objects.available() if candidates_for(player))
            raise CommandError(f"There is no trivia contestant called {slug!r}. Ready to play: {ready}.")
        if reason := machines[slug].unavailable_reason:
            raise CommandError(reason)
        chosen += [way for decoder in decoders for way in ways if way.decoder == decoder] or ways[:1]
    if decoders and not any(candidate.decoder for candidate in chosen):
        raise CommandError(f"--decoder is for models that spell. {slugs[0]} writes its response whole.")
    return {candidate.key: candidate for candidate in chosen}


def _clues(options: dict[str, Any]) -> list[QuizClue]:
    path, limit = options["clues"], options["limit"]
    if limit is not None and limit < 1:
        raise CommandError("--limit must be 1 or more.")
    if path is None:
        clues = papers.from_bank(
            options["values"], limit or papers.MOST_CLUES, random.Random(options["seed"])
        )
        if not clues:
            raise CommandError("The bank has no such published clues.")
        return clues
    try:
        with path.open(encoding="utf-8-sig") as lines:
            return papers.from_lines(lines)[:limit]
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise CommandError(f"Cannot use {path}: it is not UTF-8 text.") from None
    except papers.BadPaper as error:
        raise CommandError(f"Cannot use {path}: {error}.") from None


async def _sit_all(
    candidates: dict[str, Candidate], clues: list[QuizClue], budget: float, marks: dict[str, dict[int, Mark]]
) -> list[str]:
    """Fills in `marks` as it goes, so that an interruption loses none. Returns why any stopped early."""
    subject = f"quiz.{uuid.uuid4().hex}"
    context = CallContext("quiz", subject, budget=Budget(subject, budget, "The quiz's budget"))
    halts = []
    with tqdm(total=len(candidates) * len(clues), unit="clue", disable=None, leave=False, delay=0.5) as bar:

        async def record(key: str, number: int, mark: Mark) -> None:
            marks[key][number] = mark
            bar.update()

        for key, candidate in candidates.items():
            bar.set_description_str(key, refresh=False)
            try:
                await sit(candidate, dict(enumerate(clues)), context, partial(record, key))
            except Halted as reason:
                halts.append(str(reason))
    return list(dict.fromkeys(halts))


def _report(
    candidate: Candidate, summary: Summary, clues: list[QuizClue], marks: dict[int, Mark]
) -> dict[str, Any]:
    asked = {"category", "clue", "answer"}
    return {
        "player": candidate.player.slug,
        "decoder": candidate.decoder or None,
        **asdict(summary),
        "clues": [
            clues[number].model_dump(include=asked) | asdict(marks[number]) for number in sorted(marks)
        ],
    }


def _table(summaries: dict[str, Summary]) -> str:
    rows = [{"Contestant": key, **summary.cells()} for key, summary in summaries.items()]
    widths = {column: max(len(column), *(len(row[column]) for row in rows)) for column in rows[0]}
    lines = (
        "  ".join(
            cell.ljust(width) if column == "Contestant" else cell.rjust(width)
            for cell, (column, width) in zip(cells, widths.items(), strict=True)
        )
        for cells in (widths, *(row.values() for row in rows))
    )
    return "\n".join([*lines, "Requests, tokens and seconds are for one clue."])
