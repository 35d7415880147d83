"""How far the clue and its answers pin down one wording of one thing."""

from rapidfuzz import fuzz

from judge.rules.clues import Clue
from judge.rules.comparison import Comparison
from judge.text import spaced, word_set

_ASKING = word_set("who what when where which how why")
_SEVERAL = word_set("are were example examples list types")
_CLOSEST = 6  # forms of the answer that are compared with one another


def describe(comparisons: list[Comparison], clue: Clue) -> dict[str, float]:
    pairings = [comparison.pairing for comparison in comparisons]
    first, *others = (spaced(pairing.key) for pairing in pairings[:_CLOSEST])
    return {
        "is_question": not _ASKING.isdisjoint(clue.words[:1]),
        "asks_person": bool(clue.asks_for_person),
        "asks_place": "where" in clue.vocabulary,
        "asks_time": "when" in clue.words[:1],
        "asks_several": clue.mentions_any(_SEVERAL),
        "answers": len(others),
        "answers_touched": sum(bool(clue.unsaid(pairing.found)) for pairing in pairings) / len(pairings),
        "answers_differ": 1
        - min((fuzz.token_set_ratio(first, other) for other in others), default=100) / 100,
    }
