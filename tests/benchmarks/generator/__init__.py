"""Fills an empty, seeded database with a year of invented play. Only its shape is realistic."""

import io
import random

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction

from jevpardy import tallies
from jevpardy.models import Attempt
from players import spending
from tests.benchmarks.generator import chess_games, trivia
from tests.benchmarks.generator.bulk import execute
from tests.benchmarks.generator.population import Population

GAMES_A_PERSON = 10


@transaction.atomic
def generate(games):
    """Half trivia and half chess. `add_up` must follow."""
    population = Population(games // GAMES_A_PERSON, random.Random(1))
    trivia.add_games(games // 2, population)
    chess_games.add_games(games // 2, population)
    for sql in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
        execute(sql)


def add_up():
    """What a site works out from its games as it goes. This needs the indexes, which the writing does not."""
    tallies.add(Attempt.objects.all())
    spending.close_days()
    call_command("rebuild_ratings", stdout=io.StringIO())
