"""Ways of being wrong while saying the answer: denying it, hedging, listing guesses."""

import re
from collections.abc import Callable
from itertools import pairwise

from judge import lexicon
from judge.rules.alignment import Alignment
from judge.rules.clues import Clue
from judge.rules.comparison import Comparison
from judge.rules.extras import Extras, describes
from judge.rules.findings import Finding
from judge.rules.vocabulary import HEDGES, NEGATIONS
from judge.text import Phrase, major, spaced, split

_AND = frozenset({"and"})
_EXCLUSION = re.compile(
    r"(?:^|(?:all|any\w*(?: \w+)?|every\w*) )but(?: the| an?)?$"
    r"|(?:other than|apart from|besides|instead of|rather than|opposite of)(?: the| an?)?$"
)


def foul(best: Comparison, clue: Clue, is_answer: Callable[[Phrase], bool]) -> Finding | None:
    """A foul, or FULLER where what looked like several guesses is one answer, described or said twice."""
    pairing = best.pairing
    if not pairing.found or not pairing.extra:
        return None
    if _denies(pairing, clue):
        return Finding.NEGATION

    hedges = HEDGES & {word.text for word in pairing.extra}
    slashes = "" if any(word.mark == "/" for word in pairing.key) else "/|"
    choices = split(pairing.response, hedges, slashes)
    if len(choices) > 1:
        are_one = all(is_answer(one) or _is_synonym(pairing, one) for one in choices)
        return Finding.FULLER if are_one else Finding.HEDGE
    joined = _count_and(_before_description(pairing)) > _count_and(pairing.key)
    if joined and spaced(pairing.response).startswith(("1 of ", "any of ")):
        return Finding.HEDGE
    extras = Extras(best, clue)
    if extras.misplace():
        return Finding.OTHER_THING
    if best.accepts and not joined:
        return None

    if best.finding is None and not joined and extras.are_detail():
        return Finding.FULLER

    items = split(pairing.response, _AND if joined else frozenset(), ",;(")
    others = [item for item in items if not is_answer(item)] if len(items) > 1 else items
    if len(others) == len(items):
        is_list = extras.are_run_of_guesses() or (joined and _is_joined_to_another(extras))
        return Finding.LIST if is_list and not best.accepts else None
    if extras.compete(others, joined=joined):
        return Finding.LIST
    return None if any(clue.unsaid(major(other)) for other in others) else Finding.FULLER


def _is_joined_to_another(extras: Extras) -> bool:
    """As in "torn between France and Croatia"."""
    before, _, after = extras.pairing.around()
    other = after[1:] if spaced(after[:1]) == "and" else before[-2:-1] if spaced(before[-1:]) == "and" else ()
    return not extras.pairing.missing and bool(extras.strays(other)) and not describes(other[:1])


def _is_synonym(pairing: Alignment, choice: Phrase) -> bool:
    return any(
        sense in lexicon.senses(lexicon.entry(choice))[:2] for sense in lexicon.senses(pairing.entries[0])[:1]
    )


def _before_description(pairing: Alignment) -> Phrase:
    """The response, less a closing clause about the answer: "Dracula, told in letters and diaries"."""
    after = pairing.around()[2]
    opening = split(after, _AND, "")[0] if after and after[0].mark and after[0].text != "and" else ()
    return pairing.response[: -len(after)] if describes(opening) else pairing.response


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
    return bool(negations) or disowned or bool(_EXCLUSION.search(spaced(before)))
