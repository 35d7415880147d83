"""Suite runs and quiz comparisons. The last of each is the largest."""

from dataclasses import asdict

import chess

from arena.models import SuiteRun, Trial
from jevpardy.quiz import papers
from jevpardy.quiz.forms import MOST_CANDIDATES, MOST_CLUES
from jevpardy.quiz.models import Comparison, Result, Sitting
from jevpardy.quiz.sitting import Mark
from tests.benchmarks.generator.bulk import insert
from tests.benchmarks.generator.chess_games import MACHINES

USUAL_POSITIONS, USUAL_CLUES = 100, 50


def add_suite_runs(count, most_positions, population):
    rng, runs, trials = population.rng, [], []
    for pk, positions in enumerate([*[USUAL_POSITIONS] * count, most_positions], 1):
        solved = [rng.random() < 0.6 for _ in range(positions)]
        runs.append(
            {"id": pk, "suite": "puzzles", "player_id": population.machine(MACHINES).pk, "seed": pk}
            | {"budget_usd": 5, "solved": sum(solved)}
            | dict.fromkeys(("planned", "tried", "calls"), positions)
        )
        trials += [
            {"run_id": pk, "number": number, "fen": chess.STARTING_FEN, "rating": rng.randrange(400, 2800)}
            | {"played": "e4", "expected": "" if right else "d4", "solved": right, "chance": 0.05}
            for number, right in enumerate(solved, 1)
        ]
    insert(SuiteRun, runs)
    insert(Trial, trials)


def add_comparisons(count, population):
    """The largest is as large as the form allows, on any site."""
    rng, machines = population.rng, list(population.machines.values())
    clues = [clue.model_dump() for clue in papers.from_bank([], MOST_CLUES, rng)]
    marks = [
        asdict(Mark(clue["answer"], rng.random() < 0.7, 0.9, 3, 900, 0.0001, 0.8, 0, "generated-model", ""))
        for clue in clues
    ]
    for asked, contestants in [*[(USUAL_CLUES, 2)] * count, (MOST_CLUES, MOST_CANDIDATES)]:
        comparison = Comparison.objects.create(clues=clues[:asked], budget_usd=5, finished=True)
        sittings = Sitting.objects.bulk_create(
            Sitting(comparison=comparison, player=player) for player in rng.sample(machines, contestants)
        )
        Result.objects.bulk_create(
            Result(sitting=sitting, number=number, mark=mark)
            for sitting in sittings
            for number, mark in enumerate(marks[:asked])
        )
