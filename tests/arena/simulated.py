"""Seeded simulations of players whose true strength is known."""

import random
from collections import Counter
from functools import cache
from itertools import combinations

from arena.stats import bradley_terry, elo
from arena.stats.pairs import Results

LADDER = [0, 80, 150, 300, 380, 500]


def play_pair(rng, difference, draws, lopsided=0.1):
    """A player's points with both colours of one opening, which favours a side at random.

    `draws` is the share of draws between equals, and the mean score is exactly the Elo model's.
    """
    mean = elo.expected_score(difference)
    edge = 2 * min(mean, 1 - mean) * rng.uniform(-lopsided, lopsided)
    points = []
    for score in (mean + edge, mean - edge):
        drawn = draws * 2 * min(score, 1 - score)
        roll = rng.random()
        points.append(0.5 if roll < drawn else 1.0 if roll < score + drawn / 2 else 0.0)
    return points


def covers(bounds, truth):
    return (bounds.low is None or bounds.low <= truth) and (bounds.high is None or truth <= bounds.high)


@cache
def _estimate(units):
    return elo.estimate(Results(dict(units)))


def match_coverage(matches, games, difference, draws, lopsided=0.1):
    rng = random.Random(1)
    covered = 0
    for _ in range(matches):
        results = Results.of(play_pair(rng, difference, draws, lopsided) for _ in range(games // 2))
        covered += covers(_estimate(frozenset(results.units.items())), difference)
    return covered / matches


def play_record(rng, first, second, difference, games, draws):
    counts = Counter(points for _ in range(games // 2) for points in play_pair(rng, difference, draws))
    return bradley_terry.Record(first, second, counts[1], counts[0.5], counts[0])


def rating_coverage(tournaments, games, draws, pairings=None):
    """On a ladder of six whose weakest is the anchor. By default everyone plays everyone."""
    rng = random.Random(1)
    pairings = pairings or list(combinations(range(len(LADDER)), 2))
    covered = []
    for _ in range(tournaments):
        records = [play_record(rng, a, b, LADDER[a] - LADDER[b], games, draws) for a, b in pairings]
        strengths = bradley_terry.fit(records, {0: 0})
        covered += (covers(strengths[who], LADDER[who]) for who in range(1, len(LADDER)))
    return sum(covered) / len(covered)


def sprt_errors(runs, sprt, truth, draws):
    """The share of tests that accept the false hypothesis, and their mean number of games."""
    rng = random.Random(1)
    verdict = cache(lambda units: sprt.verdict(Results(dict(units))))
    wrong = games = 0
    for _ in range(runs):
        units = Counter()
        while not (accepted := verdict(frozenset(units.items()))):
            units[sum(play_pair(rng, truth, draws)), 2] += 1
            games += 2
        wrong += accepted != ("H0" if truth == sprt.elo0 else "H1")
    return wrong / runs, games / runs
