"""The sentence to quote from a report, and the cautions that go with it."""

import re
from collections.abc import Iterator, Mapping, Sequence

from arena.reports.bundle import Bundle, GameRecord
from arena.reports.figures import counted, interval, points, signed
from arena.reports.findings import Outcome, Pairing, Performance, Standing

NO_RESULT = "No game has a result yet."
# The settings that an entry has when its model cannot take the protocol's own question.
OWN_WAY = re.compile(r"(?:moves-only|shortened) prompt|heats of \d+")


def match_sentence(bundle: Bundle, pairing: Pairing) -> str:
    played, *others = pairing.outcomes
    if not played.games:
        return NO_RESULT
    first, second = bundle.players[pairing.first], bundle.players[pairing.second]
    record = [
        counted(played.wins, "win"),
        counted(played.draws, "draw"),
        counted(played.losses, "loss", "losses"),
    ]
    estimate = played.estimate
    bounds = interval(estimate.low, estimate.high)
    if estimate.elo is None:
        difference = f"{bounds} Elo (one end of a 95% interval)"
    else:
        difference = f"{signed(estimate.elo)} Elo (95% interval {bounds})"
    conclusion = _conclusion(played, first, second)
    if dissent := next((each for each in others if _contradicts(each, played)), None):
        treatment = dissent.treatment[0].lower() + dissent.treatment[1:]
        conclusion += f", but with {treatment}, {_conclusion(dissent, first, second)}"
    return (
        f"{_setting(bundle, played.games)}, {first} had {record[0]}, {record[1]} and {record[2]} "
        f"against {second}, a difference of {difference}: {conclusion}."
    )


def round_robin_sentence(
    bundle: Bundle,
    standings: Sequence[Standing],
    performances: Mapping[str, Performance],
    pairings: Sequence[Pairing],
) -> str:
    leader, *rest = standings
    best = performances[leader.player]
    if not best.games:
        return NO_RESULT
    name = bundle.players[leader.player]
    rivals = [bundle.players[each.player] for each in rest if each.high is None or each.high >= 0]
    if rivals:
        conclusion = (
            f"first place is too close to call between {', '.join([name, *rivals[:-1]])} and {rivals[-1]}"
        )
    elif all(pairing.outcomes[0].verdict == "too few games" for pairing in pairings):
        conclusion = "that is too few games to call"
    else:
        conclusion = "it is the strongest, as every other player's 95% interval lies below it"
    if any(_contradicts(each, p.outcomes[0]) for p in pairings for each in p.outcomes[1:]):
        conclusion += ", but some pairings turn on how tainted and capped games are treated"
    games = sum(each.games for each in performances.values()) // 2
    shared = any(performances[each.player].points == best.points for each in rest)
    return (
        f"{_setting(bundle, games)} among {len(standings)} players, {name} "
        f"{'shared the lead' if shared else 'led'} with {points(best.points)} of {best.games}: {conclusion}."
    )


def cautions(
    bundle: Bundle, decided: Sequence[GameRecord], performances: Mapping[str, Performance]
) -> Iterator[str]:
    terms = bundle.match
    if terms.sprt and terms.ending.startswith("sprt"):
        accepted, rejected = terms.sprt[::-1] if terms.ending == "sprt_h1" else terms.sprt
        yield (
            f"The SPRT stopped the match, accepting {signed(accepted)} Elo over {signed(rejected)}. "
            "Stopping early exaggerates a difference, so quote that decision with the interval."
        )
    elif len(decided) < terms.games_planned:
        yield (
            f"Only {len(decided):,} of {counted(terms.games_planned, 'planned game')} "
            f"{'has' if len(decided) == 1 else 'have'} a result. "
            "Decisive games end first, and stopping while ahead voids the interval."
        )
    if terms.start == "fen":
        yield "Every game began from one given position, so the result holds only for that position."
    endgames = {(game.white.player, game.black.player, game.plies, game.final_fen) for game in decided}
    if repeats := len(decided) - len(endgames):
        yield (
            f"{counted(repeats, 'game')} ended exactly like an earlier one, and a repeat says nothing new. "
            "The opening book gives more variety."
        )
    for player, performance in performances.items():
        name, totals = bundle.players[player], performance.totals
        if totals.fallbacks:
            yield f"The arena chose {totals.fallbacks:,} of {name}'s {counted(totals.moves, 'move')}."
        if own_way := OWN_WAY.search(" ".join(performance.configurations)):
            yield f"{name} was not asked as the protocol says ({own_way[0]}), so this is not like for like."
        if len(performance.configurations) > 1:
            yield f"{name} played in {len(performance.configurations)} configurations, which are pooled here."


def _setting(bundle: Bundle, games: int) -> str:
    terms = bundle.match
    hints = "no hints" if terms.hints == "none" else "tactical hints"
    partial = " so far" if terms.status != "finished" else ""
    stopped = ", stopped early" if terms.ending not in ("", "played_out") else ""
    return (
        f"In {counted(games, 'game')}{partial} "
        f"({terms.protocol} protocol, {hints}, {terms.max_moves}-move limit{stopped})"
    )


def _conclusion(outcome: Outcome, first: str, second: str) -> str:
    return {
        "stronger": f"{first} is stronger",
        "weaker": f"{second} is stronger",
        "too close to call": "it is too close to call",
        "too few games": "there are too few games to call",
    }[outcome.verdict]


def _contradicts(outcome: Outcome, played: Outcome) -> bool:
    names_a_winner = {outcome.verdict, played.verdict} & {"stronger", "weaker"}
    return outcome.verdict != played.verdict and bool(names_a_winner)
