"""Fills an empty, seeded database with a year of invented play. Only its shape is realistic."""

import io
import random

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction

from arena.followups import MOST_GAMES_REPORTED_AT_ONCE
from arena.models import Match
from arena.reports import kept
from jevpardy import tallies
from jevpardy.models import Attempt
from players import totals
from tests.benchmarks.generator import chess_games, experiments, in_play, trivia
from tests.benchmarks.generator.bulk import execute
from tests.benchmarks.generator.population import Population

GAMES_A_PERSON = 10
GAMES_AN_EXPERIMENT = 40


@transaction.atomic
def generate(games):
    """Half trivia and half chess. `add_up` must follow."""
    population = Population(games // GAMES_A_PERSON, random.Random(1))
    # With 100,000 games, this is the largest match and the largest suite run that are allowed.
    largest = games // 10
    trivia.add_games(games // 2, population)
    chess_games.add_games(games // 2, largest, population)
    experiments.add_suite_runs(games // GAMES_AN_EXPERIMENT, largest, population)
    experiments.add_comparisons(games // GAMES_AN_EXPERIMENT, population)
    for sql in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
        execute(sql)
    in_play.add_games(largest, population)


def add_up():
    """What a site works out from its games as it goes. This needs the indexes, which the writing does not."""
    tallies.add(Attempt.objects.all())
    totals.catch_up()
    for match in Match.objects.filter(games_finished__gt=MOST_GAMES_REPORTED_AT_ONCE):
        kept.to_keep(match).save()
    call_command("rebuild_ratings", stdout=io.StringIO())
