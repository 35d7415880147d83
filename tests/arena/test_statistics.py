import math
import random
from itertools import combinations

import choix
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.stats import elo
from arena.stats.bradley_terry import ELO_A_LOGIT, Record, fit
from arena.stats.pairs import Results
from arena.stats.sprt import Sprt
from players.intervals import wilson
from tests.arena.simulated import LADDER, match_coverage, play_record, rating_coverage, sprt_errors

pairs = st.lists(st.lists(st.sampled_from([0, 0.5, 1]), min_size=1, max_size=2), min_size=1, max_size=40)
counts = st.sampled_from([0, 0, 1, 2, 7, 5000])


@given(pairs)
def test_any_result_has_an_interval_around_it_and_its_mirror_for_the_opponent(played):
    mine = elo.estimate(Results.of(played))
    theirs = elo.estimate(Results.of([1 - points for points in pair] for pair in played))
    known = [value for value in (mine.low, mine.elo, mine.high) if value is not None]
    assert known == sorted(known)
    assert known
    assert all(map(math.isfinite, [*known, Sprt(0, 50).llr(Results.of(played))]))
    assert theirs.high == (None if mine.low is None else pytest.approx(-mine.low, abs=1e-3))
    assert theirs.superiority == pytest.approx(1 - mine.superiority, abs=1e-4)


def test_with_wins_and_losses_alone_the_interval_is_wilsons():
    estimate = elo.estimate(Results.of([[1]] * 15 + [[0]] * 5))
    bounds = [elo.expected_score(estimate.low), elo.expected_score(estimate.high)]
    assert bounds == pytest.approx([0.5313, 0.8881], abs=1e-4)
    assert bounds == pytest.approx(wilson(15, 20))


def test_a_few_draws_do_not_prove_equality():
    assert elo.estimate(Results.of([[0.5, 0.5]] * 5)).high > 150


def test_an_opening_that_decides_both_games_adds_no_noise():
    paired, apart = Results.of([[1, 0]] * 50), Results.of([[1], [0]] * 50)
    assert elo.estimate(paired).high < elo.estimate(apart).high / 2


def test_the_quoted_precision_is_what_an_even_match_delivers():
    even = Results.of([[1, 1], [1, 0], [0, 1], [0, 0]] * 25)
    assert elo.precision(200) == pytest.approx(elo.estimate(even).high, abs=1)


@pytest.mark.parametrize(("games", "lead", "draws"), [(20, 0, 0), (30, 100, 0.3)])
def test_match_intervals_cover_the_truth(games, lead, draws):
    assert 0.93 <= match_coverage(2000, games, lead, draws) <= 0.97


@pytest.mark.parametrize("draws", [0, 0.7])
def test_rating_intervals_cover_the_truth(draws):
    assert 0.93 <= rating_coverage(400, 40, draws) <= 0.97


@pytest.mark.parametrize("truth", [0, 100])
def test_sprt_keeps_its_error_rates(truth):
    errors, games = sprt_errors(1000, Sprt(0, 100), truth, draws=0.3)
    assert 0.02 < errors < 0.05 + 2 * math.sqrt(0.05 * 0.95 / 1000)
    assert games < 70


def test_sprt_agrees_with_the_normal_approximation_on_many_pairs():
    results = Results({(0, 2): 500, (0.5, 2): 2400, (1, 2): 4000, (1.5, 2): 2550, (2, 2): 550})
    mean = results.points / results.games
    variance = sum(n * (points / 2 - mean) ** 2 for (points, _), n in results.units.items()) / 10_000
    s0, s1 = elo.expected_score(0), elo.expected_score(5)
    assert Sprt(0, 5).llr(results) == pytest.approx(
        10_000 * (s1 - s0) * (2 * mean - s0 - s1) / (2 * variance), rel=0.01
    )


@pytest.mark.parametrize(("games", "tolerance"), [(100, 3), (2000, 0.2)])
def test_ratings_agree_with_choix(games, tolerance):
    rng = random.Random(1)
    records = [
        play_record(rng, a, b, LADDER[a] - LADDER[b], games, 0.3) for a, b in combinations(range(6), 2)
    ]
    # choix knows no draws, so every game counts twice and a draw is one win each.
    wins = [(r.first, r.second) for r in records for _ in range(2 * r.wins + r.draws)]
    wins += [(r.second, r.first) for r in records for _ in range(2 * r.losses + r.draws)]
    theirs = choix.ilsr_pairwise(6, wins) * ELO_A_LOGIT
    ours = fit(records, {0: 0})
    assert [ours[who].elo for who in range(6)] == pytest.approx(theirs - theirs[0], abs=tolerance)


@given(st.lists(st.tuples(counts, counts, counts), min_size=10, max_size=10), st.randoms())
def test_any_games_give_finite_ratings_in_any_order(results, rng):
    records = [
        Record(*who, *each) for who, each in zip(combinations(range(5), 2), results, strict=True) if any(each)
    ]
    strengths = fit(records, {0: 0})
    for each in strengths.values():
        assert abs(each.elo) < 10_000
        assert each.low is None or each.low <= each.elo
        assert each.high is None or each.high >= each.elo
    rng.shuffle(records)
    assert fit(records, {0: 0}) == strengths


def test_a_bound_needs_a_result_that_supports_it():
    strengths = fit([Record(1, 0, 10, 0, 0), Record(2, 1, 5, 0, 5), Record(3, 0, 0, 0, 4)], {0: 0})
    assert [(strengths[who].low is None, strengths[who].high is None) for who in (1, 2, 3)] == [
        (False, True),
        (False, True),
        (True, False),
    ]


def test_the_shortcut_for_many_people_gives_the_same_numbers():
    people = [Record(10, 0, 3, 1, 2), Record(10, 1, 0, 1, 2), Record(11, 1, 4, 0, 0)]
    alone = fit(people, {0: 0, 1: 300})
    among_others = fit([*people, Record(20, 0, 1, 1, 1), Record(20, 21, 1, 1, 1)], {0: 0, 1: 300})
    for who in (10, 11):
        assert (alone[who].elo, alone[who].low) == pytest.approx(
            (among_others[who].elo, among_others[who].low), abs=0.1
        )
