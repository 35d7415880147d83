"""The leaderboard's chart and its head-to-head table. Places are percentages, so text keeps its size."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from arena.ratings.rows import Line
from arena.reports.figures import points
from arena.reports.scales import Bar, Scale

HEAD_TO_HEAD_SIZE = 10
FREE_X = 5
# In percent of the chart: nearer than this, dots stand side by side, or the weaker goes unlabelled.
DOT_WIDTH, LABEL_WIDTH, DOT_HEIGHT = 2, 16, 5
DOT_PIXELS = 22


@dataclass(slots=True)
class Point:
    line: Line
    x: float
    y: float
    bar: Bar
    # No model as cheap is rated higher.
    best_value: bool
    # In pixels, to clear the dots that it would hide.
    shift: int
    label: str = ""


@dataclass(frozen=True, slots=True)
class Chart:
    points: list[Point]
    costs: list[tuple[float, str]]
    elos: list[tuple[float, int]]


@dataclass(frozen=True, slots=True)
class Meeting:
    score: str
    record: str
    lead: str
    url: str


def strength_against_cost(lines: Sequence[Line]) -> Chart | None:
    """Lines come strongest first. With only free players there is nothing to compare."""
    known = [
        (line, elo, cost)
        for line in lines
        if (elo := line.rating.elo) is not None and (cost := line.rating.cost_usd_a_move) is not None
    ]
    powers = [math.log10(cost) for _, _, cost in known if cost]
    if not powers:
        return None
    decades = range(math.floor(min(powers)), math.floor(max(powers)) + 2)
    across = Scale(decades[0], decades[-1], start=28, end=88)
    values = [v for line, elo, _ in known for v in (line.rating.low, elo, line.rating.high) if v is not None]
    step = next(step for step in (50, 100, 200, 500, 1000, 10_000) if max(values) - min(values) < 7 * step)
    ticks = range(min(values) // step * step, (max(values) // step + 2) * step, step)
    up = Scale(ticks[0], ticks[-1], start=97, end=3)

    placed: list[Point] = []
    cheapest = math.inf
    for line, elo, cost in known:
        x, y = across(math.log10(cost)) if cost else FREE_X, up(elo)
        level = [other for other in placed if abs(y - other.y) < DOT_HEIGHT]
        beneath = [other for other in level if abs(x - other.x) < DOT_WIDTH]
        is_model = not line.rating.entry.player.is_bot
        bar = up.bar(line.rating.low, elo, line.rating.high)
        point = Point(line, x, y, bar, is_model and cost < cheapest, DOT_PIXELS * len(beneath))
        names = [other.label for other in beneath if other.label]
        for other in beneath:
            other.label = ""
        if not any(other.label and abs(x - other.x) < LABEL_WIDTH for other in level):
            point.label = ", ".join([*names, line.rating.entry.player.name])
        placed.append(point)
        cheapest = min(cheapest, cost) if is_model else cheapest
    costs = [(across(power), f"${10.0**power:.{max(0, -power)}f}") for power in decades]
    return Chart(
        placed, [(FREE_X, "Free"), *costs[:: math.ceil(len(costs) / 4)]], [(up(elo), elo) for elo in ticks]
    )


def head_to_head(lines: Sequence[Line]) -> list[tuple[Line, list[Meeting | None]]]:
    """A row for each of the strongest entries that have met another."""
    shown = {str(line.rating.entry_id) for line in lines}
    top = [line for line in lines if line.rank and shown & line.rating.records.keys()][:HEAD_TO_HEAD_SIZE]
    return [(line, [_meeting(line, other.rating.entry_id) for other in top]) for line in top]


def _meeting(line: Line, opponent: int) -> Meeting | None:
    if not (record := line.rating.records.get(str(opponent))):
        return None
    wins, draws, losses = record
    lead = "ahead" if wins > losses else "behind" if wins < losses else "level"
    score = f"{points(wins + draws / 2)}–{points(losses + draws / 2)}"
    return Meeting(
        score, f"Won {wins}, drew {draws}, lost {losses}", lead, f"{line.games_url}&opponent={opponent}"
    )
