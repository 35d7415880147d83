"""Ways of being wrong while saying the answer: denying it, hedging, listing guesses."""

from collections.abc import Callable
from itertools import pairwise

from judge.rules.alignment import Alignment
from judge.rules.clues import Clue
from judge.rules.comparison import Comparison
from judge.rules.extras import Extras
from judge.rules.findings import Finding
from judge.rules.vocabulary import HEDGES, NEGATIONS
from judge.text import Phrase, major, spaced, split

_AND = frozenset({"and"})
_EXCLUSIONS = ("but", "other than", "apart from", "besides", "instead of", "rather than", "opposite of")


def foul(best: Comparison, clue: Clue, is_answer: Callable[[Phrase], bool]) -> Finding | None:
    """A foul, or FULLER where what looked like several guesses is one answer said twice."""
    pairing = best.pairing
    if not pairing.found or not pairing.extra:
        return None
    if _denies(pairing, clue):
        return Finding.NEGATION

    hedges = HEDGES & {word.text for word in pairing.extra}
    slashes = "" if any(word.mark == "/" for word in pairing.key) else "/|"
    choices = split(pairing.response, hedges, slashes)
    if len(choices) > 1:
        return Finding.FULLER if all(map(is_answer, choices)) else Finding.HEDGE
    joined = _count_and(pairing.response) > _count_and(pairing.key)
    if joined and spaced(pairing.response).startswith(("1 of ", "any of ")):
        return Finding.HEDGE
    extras = Extras(best, clue)
    if extras.misplace():
        return Finding.OTHER_THING
    if best.accepts and not joined:
        return None

    items = split(pairing.response, _AND, ",;(")
    others = [item for item in items if not is_answer(item)] if len(items) > 1 else items
    if len(others) == len(items):
        return Finding.LIST if not best.accepts and extras.are_run_of_guesses() else None
    if extras.compete(others, joined=joined):
        return Finding.LIST
    return None if any(clue.unsaid(major(other)) for other in others) else Finding.FULLER


def _count_and(phrase: Phrase) -> int:
    return sum(word.text == "and" for word in phrase)


def _denies(pairing: Alignment, clue: Clue) -> bool:
    """Whether it says "not Paris" or "Paris? No", as opposed to "Paris, not Lyon" or "Symphony No. 9"."""
    before, among, after = pairing.around()
    numbering = [word for word, following in pairwise(pairing.response) if following.is_number]
    said = {word.text for word in before + among + after[-1:] if word.text != "no" or word not in numbering}
    negations = said & NEGATIONS
    if len(pairing.extra) > 1:
        negations -= clue.vocabulary
    disowned = spaced(after).startswith(("is not", "isnt", "is wrong", "is incorrect"))
    return bool(negations) or disowned or spaced(before).removesuffix(" the").endswith(_EXCLUSIONS)
