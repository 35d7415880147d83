"""A match's report, as a pure function of its bundle."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import fields
from itertools import combinations
from operator import attrgetter

from arena.reports import wording
from arena.reports.bundle import Bundle, GameRecord, Totals
from arena.reports.findings import Outcome, Pairing, Performance, Report, SequentialTest, Standing, Verdict
from arena.reports.treatments import AS_PLAYED, Treatment, treatments_for
from arena.stats import elo
from arena.stats.pairs import Results
from arena.stats.sprt import Sprt

# A fair coin lands the same way five times in a row more often than once in twenty tries.
FEWEST_PAIRS_TO_CALL = 6

_each_total = attrgetter(*(total.name for total in fields(Totals)))


def report_on(bundle: Bundle) -> Report:
    decided = [game for game in bundle.games if game.result != "*"]
    meetings = defaultdict(list)
    for game in decided:
        meetings[frozenset((game.white.player, game.black.player))].append(game)
    pairings = [
        _pairing(first, second, meetings[frozenset((first, second))])
        for first, second in combinations(bundle.players, 2)
    ]
    performances = {player: _performance(player, bundle) for player in bundle.players}
    if len(pairings) == 1:
        standings = []
        sentence = wording.match_sentence(bundle, pairings[0])
    else:
        standings = _standings(performances, pairings)
        sentence = wording.round_robin_sentence(bundle, standings, performances, pairings)
    return Report(
        sentence=sentence,
        cautions=list(wording.cautions(bundle, decided, performances)),
        games=len(decided),
        tainted=sum(game.tainted for game in decided),
        capped=sum(game.capped for game in decided),
        endings=dict(Counter(sorted(game.termination for game in decided)).most_common()),
        pairings=pairings,
        performances=performances,
        standings=standings,
        sprt=_sequential_test(bundle, decided),
    )


def _pairing(first: str, second: str, games: Sequence[GameRecord]) -> Pairing:
    return Pairing(first, second, [_outcome(first, games, each) for each in treatments_for(games)])


def _points_by_pair(player: str, games: Sequence[GameRecord], treatment: Treatment) -> dict[int, list[float]]:
    pairs = defaultdict(list)
    for game in games:
        if (points := treatment.white_points(game)) is not None:
            pairs[game.pair].append(points if game.white.player == player else 1 - points)
    return pairs


def _record(pairs: dict[int, list[float]]) -> tuple[int, int, int]:
    counts = Counter(points for pair in pairs.values() for points in pair)
    return counts[1], counts[0.5], counts[0]


def _outcome(player: str, games: Sequence[GameRecord], treatment: Treatment) -> Outcome:
    pairs = _points_by_pair(player, games, treatment)
    results = Results.of(pairs.values())
    estimate = elo.estimate(results)
    verdict: Verdict
    if estimate.low is not None and estimate.low > 0:
        verdict = "stronger"
    elif estimate.high is not None and estimate.high < 0:
        verdict = "weaker"
    else:
        verdict = "too close to call"
    if len(pairs) < FEWEST_PAIRS_TO_CALL and (verdict != "too close to call" or estimate.elo is None):
        verdict = "too few games"
    return Outcome(treatment.label, *_record(pairs), results.pentanomial, estimate, verdict)


def _performance(player: str, bundle: Bundle) -> Performance:
    """Totals cover unfinished games and the preflight too, as their calls were paid for."""
    games = bundle.games
    sides = [side for game in games for side in (game.white, game.black) if side.player == player]
    decided = [g for g in games if g.result != "*" and player in (g.white.player, g.black.player)]
    leads = [game.material if game.white.player == player else -game.material for game in decided]
    parts = [bundle.preflight.get(player, Totals()), *(side.totals for side in sides)]
    return Performance(
        player,
        sorted({side.configuration for side in sides} - {""}),
        *_record(_points_by_pair(player, decided, AS_PLAYED)),
        mean_material=sum(leads) / len(leads) if leads else 0,
        totals=Totals(*map(sum, zip(*map(_each_total, parts), strict=True))),
    )


def _standings(performances: dict[str, Performance], pairings: list[Pairing]) -> list[Standing]:
    from arena.stats.bradley_terry import Record, fit

    order = sorted(performances, key=lambda player: -performances[player].points)
    records = [
        Record(order.index(pairing.first), order.index(pairing.second), each.wins, each.draws, each.losses)
        for pairing in pairings
        if (each := pairing.outcomes[0]).games
    ]
    strengths = fit(records, {0: 0})
    return [
        Standing(player, fitted.elo, fitted.low, fitted.high)
        if (fitted := strengths.get(place))
        else Standing(player, None, None, None)
        for place, player in enumerate(order)
    ]


def _sequential_test(bundle: Bundle, decided: Sequence[GameRecord]) -> SequentialTest | None:
    if not bundle.match.sprt:
        return None
    sprt = Sprt(*bundle.match.sprt)
    seen = [game for game in decided if game.pair <= bundle.match.sprt_pairs and not game.tainted]
    pairs = _points_by_pair(next(iter(bundle.players)), seen, AS_PLAYED).values()
    return SequentialTest(sprt.llr(Results.of(pair for pair in pairs if len(pair) == 2)), *sprt.bounds)
