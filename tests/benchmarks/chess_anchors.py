"""Plays the four bots against each other on a match's default terms, and fits the anchors' Elo."""

import os
import random
import sys
from collections import Counter
from itertools import combinations

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from arena.bots import INSTANT, heuristics  # noqa: E402
from arena.position import Position  # noqa: E402
from arena.ratings.refit import ANCHORS  # noqa: E402
from arena.stats.bradley_terry import Record, fit  # noqa: E402

BOTS = {**INSTANT, "search": heuristics.search}
MAX_MOVES = 60


def winner(white, black, rng):
    position, players = Position(), {"white": white, "black": black}
    while not (ending := position.ending(MAX_MOVES)):
        position.push(BOTS[players[position.turn]](position.board, rng))
    return players.get(ending.winner)


def main(games=600):
    rng, slugs, records = random.Random(1), list(ANCHORS), []
    for first, second in combinations(slugs, 2):
        winners = Counter(winner(*(first, second)[:: -1 if n % 2 else 1], rng) for n in range(games))
        record = winners[first], winners[None], winners[second]
        records.append(Record(slugs.index(first), slugs.index(second), *record))
        print(f"{first} against {second}: {record}", flush=True)
    for index, strength in fit(records, {0: ANCHORS[slugs[0]]}).items():
        slug = slugs[index]
        print(f"{slug}: {strength.elo:.0f} ± {strength.high - strength.elo:.0f}, anchored at {ANCHORS[slug]}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
