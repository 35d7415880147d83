"""Plays the four bots against each other on a match's default terms, and fits the anchors' Elo."""

import random
import sys
from collections import Counter
from itertools import combinations

from tests.benchmarks import scratch

scratch.set_up()

from arena.bots import INSTANT, heuristics
from arena.position import Position
from arena.ratings.refit import ANCHORS
from arena.stats.bradley_terry import Record, fit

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
