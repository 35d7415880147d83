"""The leaderboard's chart and its head-to-head table. Places are percentages, so text keeps its size."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from arena.ratings.rows import Line
from arena.reports.figures import points
from arena.reports.scales import Bar, Scale

HEAD_TO_HEAD_SIZE = 10
FREE_X = 5
# In percent of the chart: nearer than this, dots stand side by side, and a label needs the other side.
DOT_WIDTH, LABEL_WIDTH, DOT_HEIGHT = 2, 13, 5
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
    name: str
    # The names of all the dots that stand side by side, on the last of them.
    label: str
    label_on_left: bool = False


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

    entries = Counter(line.rating.entry.player_id for line, _, _ in known)
    placed: list[Point] = []
    cheapest = math.inf
    for line, elo, cost in known:
        x, y = across(math.log10(cost)) if cost else FREE_X, up(elo)
        beneath = [each for each in placed if abs(y - each.y) < DOT_HEIGHT and abs(x - each.x) < DOT_WIDTH]
        entry, bar = line.rating.entry, up.bar(line.rating.low, elo, line.rating.high)
        name = entry.player.name
        if entry.protocol and entries[entry.player_id] > 1:
            name += f" ({entry.protocol})"
        label = ", ".join([*(each.label for each in beneath if each.label), name])
        for each in beneath:
            each.label = ""
        is_model, shift = not entry.player.is_bot, DOT_PIXELS * len(beneath)
        placed.append(Point(line, x, y, bar, is_model and cost < cheapest, shift, name, label))
        cheapest = min(cheapest, cost) if is_model else cheapest
    for point in placed:
        _keep_label_clear(point, placed)
    costs = [(across(power), f"${10.0**power:.{max(0, -power)}f}") for power in decades]
    return Chart(
        placed, [(FREE_X, "Free"), *costs[:: math.ceil(len(costs) / 4)]], [(up(elo), elo) for elo in ticks]
    )


def _keep_label_clear(point: Point, points: Sequence[Point]) -> None:
    gaps = [other.x - point.x for other in points if abs(other.y - point.y) < DOT_HEIGHT]
    if any(DOT_WIDTH <= gap < LABEL_WIDTH for gap in [*gaps, 100 - point.x]):
        point.label_on_left = True
        if point.shift or any(DOT_WIDTH <= -gap < 2 * LABEL_WIDTH for gap in gaps):
            point.label = ""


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
