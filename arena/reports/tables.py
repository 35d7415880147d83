"""A report laid out as tables of text, which the page and the terminal both show."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from arena.models import Fault, Termination
from arena.reports.bundle import Bundle, Totals
from arena.reports.figures import counted, duration, interval, pawns, points, share, signed
from arena.reports.findings import Outcome, Pairing, Performance, Report
from arena.reports.treatments import WINNING_CENTIPAWNS, WINNING_PAWNS
from players.formats import usd

OUTCOME_COLUMNS = ["W–D–L", "Elo", "95% interval", "Verdict"]


@dataclass(frozen=True, slots=True)
class Table:
    """The first cell of each row is its heading."""

    title: str
    columns: list[str]
    rows: list[list[str]]
    note: str = ""
    # If given, the page hides the rows that begin with ↳ behind a switch with these words.
    folded: str = ""


def tables_of(bundle: Bundle, report: Report) -> Iterator[Table]:
    if report.standings and report.games:
        yield _standings(bundle, report)
        yield _pairings(bundle, report)
    elif report.games:
        yield _treatments(bundle, report, report.pairings[0])
    yield _players(bundle, report)
    if report.games:
        labels = dict(Termination.choices)
        rows = [[labels.get(end, end), f"{n:,}", share(n, report.games)] for end, n in report.endings.items()]
        yield Table("Endings", ["Ending", "Games", "Share"], rows)


def _record(result: Outcome | Performance) -> str:
    return f"{result.wins}–{result.draws}–{result.losses}"


def _cells(outcome: Outcome) -> list[str]:
    estimate = outcome.estimate
    elo = "–" if estimate.elo is None else signed(estimate.elo)
    return [_record(outcome), elo, interval(estimate.low, estimate.high), outcome.verdict.capitalize()]


def _treatment_note(report: Report) -> str:
    if not report.tainted and not report.capped:
        return "No game had a fallback, was forfeited or reached the move limit."
    notes = []
    if report.tainted:
        notes.append(
            f"Tainted: {counted(report.tainted, 'game')} with a fallback or a forfeit. "
            "Adjudicated, the first player to fall back loses."
        )
    if report.capped:
        notes.append(
            f"Capped: {counted(report.capped, 'game')} drawn by the move limit. Adjudicated, a lead of "
            f"{WINNING_PAWNS} pawns in material or {WINNING_CENTIPAWNS} centipawns wins."
        )
    return " ".join(notes)


def _treatments(bundle: Bundle, report: Report, pairing: Pairing) -> Table:
    played = pairing.outcomes[0]
    notes = [
        _treatment_note(report),
        f"Pairs worth 0, ½, 1, 1½ and 2 points: {', '.join(map(str, played.pentanomial))}.",
        f"Likelihood of superiority: {min(max(played.estimate.superiority, 0.001), 0.999):.1%}.",
    ]
    if test := report.sprt:
        notes.append(
            f"SPRT: log-likelihood ratio {test.llr:.2f}, bounds {test.lower:.2f} and {test.upper:.2f}."
        )
    rows = [[outcome.treatment, *_cells(outcome)] for outcome in pairing.outcomes]
    title = f"Result for {bundle.players[pairing.first]}"
    return Table(title, ["Treatment", *OUTCOME_COLUMNS], rows, " ".join(notes))


def _pairings(bundle: Bundle, report: Report) -> Table:
    rows = [
        [f"{bundle.players[pairing.first]} against {bundle.players[pairing.second]}", *_cells(outcome)]
        if outcome is pairing.outcomes[0]
        else [f"↳ {outcome.treatment}", *_cells(outcome)]
        for pairing in report.pairings
        for outcome in pairing.outcomes
    ]
    note = f"{_treatment_note(report)} Each interval is 95% on its own, so about one in twenty will miss."
    folded = "Show other treatments" if len(rows) > len(report.pairings) else ""
    return Table("Pairings", ["Pairing", *OUTCOME_COLUMNS], rows, note, folded)


def _standings(bundle: Bundle, report: Report) -> Table:
    rows = []
    for standing in report.standings:
        result = report.performances[standing.player]
        elo = "–" if standing.elo is None else signed(standing.elo)
        bounds = "–" if standing is report.standings[0] else interval(standing.low, standing.high)
        rows.append([bundle.players[standing.player], points(result.points), _record(result), elo, bounds])
    columns = ["Player", "Points", "W–D–L", "Elo", "95% interval"]
    return Table(
        "Standings", columns, rows, "Elo is relative to the leader and uses this event's games only."
    )


def _players(bundle: Bundle, report: Report) -> Table:
    performances = list(report.performances.values())
    rows = [
        ["Wins–draws–losses", *map(_record, performances)],
        ["Mean material lead at the end", *(pawns(each.mean_material) for each in performances)],
    ]

    def add(label: str, cell: Callable[[Totals], str]) -> None:
        rows.append([label, *(cell(each.totals) for each in performances)])

    def add_count(label: str, total: str, *, always: bool = True) -> None:
        counts = [getattr(each.totals, total) for each in performances]
        if always or any(counts):
            rows.append([label, *(f"{count:,}" for count in counts)])

    for total in ("moves", "checks", "captures", "calls"):
        add_count(total.capitalize(), total)
    add("Cost", lambda t: _cost(t.cost_usd, t.unpriced_calls))
    trials = [bundle.preflight.get(each.player, Totals()) for each in performances]
    if bundle.preflight:
        rows.append(["↳ Preflight", *(_cost(trial.cost_usd, trial.unpriced_calls) for trial in trials)])
    rows.append(["Cost a move", *map(_cost_a_move, (each.totals for each in performances), trials)])
    add("Latency a move", lambda t: duration(t.seconds / t.moves) if t.moves else "–")
    add_count("Input tokens", "input_tokens")
    add_count("Output tokens", "output_tokens")
    add("Fallbacks", lambda t: f"{t.fallbacks:,} ({share(t.fallbacks, t.moves)})" if t.fallbacks else "0")
    add("Invalid replies", lambda t: f"{sum(getattr(t, fault) for fault in Fault.values):,}")
    for fault in Fault:
        add_count(f"↳ {fault.label}", fault.value, always=False)
    add_count("Provider failures", "provider_failures")
    if any(each.totals.reviewed_moves for each in performances):
        add_count("Moves graded by Stockfish", "reviewed_moves")
        add("Mean centipawn loss", lambda t: f"{t.centipawns_lost / (t.reviewed_moves or 1):.0f}")
        add("Mistakes", lambda t: f"{t.mistakes:,} ({share(t.mistakes, t.reviewed_moves)})")
        add("Blunders", lambda t: f"{t.blunders:,} ({share(t.blunders, t.reviewed_moves)})")
    note = " ".join(
        f"{bundle.players[each.player]}: {'; '.join(each.configurations)}."
        for each in performances
        if each.configurations
    )
    return Table("Players", ["Measure", *bundle.players.values()], rows, note)


def _cost_a_move(totals: Totals, preflight: Totals) -> str:
    if not totals.moves:
        return "–"
    known = max(0, totals.cost_usd - preflight.cost_usd)
    return _cost(known / totals.moves, totals.unpriced_calls - preflight.unpriced_calls)


def _cost(known_usd: float, unpriced_calls: int) -> str:
    if not unpriced_calls:
        return usd(known_usd)
    return f"at least {usd(known_usd)}" if known_usd else "unknown"
