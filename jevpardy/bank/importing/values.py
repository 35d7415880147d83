"""Maps what a file says that its clues are worth onto 100 to 500."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from functools import lru_cache

from jevpardy.bank.entries import VALUES

# A number, the values that a word such as "easy" allows, or nothing.
Worth = float | tuple[int, ...] | None

WORDS = {"easy": (100, 200), "medium": (300, 400), "hard": (500,)}
# A ladder is five multiples of a step. The show has used three steps, and one archive mixes them.
LADDERS = ((100, 200, 400), (1,), (10,), (1000,))
SHARE_ON_LADDER = 0.7

_AMOUNT = re.compile(r"[^\d(−-]*?(\d(?:[\d.,' ]*\d)?(?:e\+?\d\d?)?)[^\d]*")
_THOUSANDS = re.compile(r"[.,' ](?=\d{3}(?!\d))")


@lru_cache(maxsize=1024)
def read_worth(text: str) -> Worth:
    """Raises ValueError for digits that are not one positive amount, such as "2-3"."""
    text = unicodedata.normalize("NFKC", text).lower()
    if not re.search(r"\d", text):
        return WORDS.get(text.strip("."))
    if not (amount := _AMOUNT.fullmatch(text)):
        raise ValueError(text)
    digits = amount[1] if "e" in amount[1] else _THOUSANDS.sub("", amount[1])
    return float(digits.replace(",", ".")) or None


def map_values(worths: Sequence[Worth], columns: Sequence[Hashable]) -> list[int]:
    """A value for each worth. Clues with the same item in `columns` were written as one column."""
    counts = Counter(worth for worth in worths if isinstance(worth, float))
    ladder = max(LADDERS, key=lambda steps: _on_ladder(counts, steps))
    if _on_ladder(counts, ladder) < SHARE_ON_LADDER * counts.total():
        # No known scale, so only the order of the numbers means anything.
        ranked = {n: VALUES[int((rank + 0.5) / len(counts) * 5)] for rank, n in enumerate(sorted(counts))}
        worths = [(ranked[worth],) if isinstance(worth, float) else worth for worth in worths]
    steps = sorted(ladder, key=lambda step: -_on_ladder(counts, [step]))

    members: dict[Hashable, list[int]] = defaultdict(list)
    for index, column in enumerate(columns):
        members[column].append(index)
    values = [0] * len(worths)
    for indexes in members.values():
        for index, value in zip(indexes, _map_column([worths[i] for i in indexes], steps), strict=True):
            values[index] = value
    return values


def _on_ladder(counts: Counter[float], steps: Sequence[int]) -> int:
    return sum(counts[rung] for rung in {step * times for step in steps for times in range(1, 6)})


def _map_column(worths: list[Worth], steps: list[int]) -> list[int]:
    counts = Counter(worth for worth in worths if isinstance(worth, float))
    step = max(steps, key=lambda step: _on_ladder(counts, [step]))
    rungs: dict[Worth, int] = {step * value / 100: value for value in VALUES}
    values = [rungs.get(worth, 0) for worth in worths]
    used = Counter(values)
    for index, worth in enumerate(worths):
        if values[index]:
            continue
        if isinstance(worth, float):
            nearest = sorted((abs(value - worth * 100 / step), value) for value in VALUES)
            # In a column of five, an odd amount is a wager that stands on the one free rung.
            allowed = [value for _, value in nearest[: 5 if len(worths) == 5 else 1]]
        else:
            allowed = list(worth or VALUES)
        values[index] = min(allowed, key=used.__getitem__)
        used[values[index]] += 1
    return values
