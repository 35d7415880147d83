"""Ways of being wrong while saying the answer: denying it, hedging, listing guesses."""

from collections.abc import Callable
from itertools import pairwise

from judge import lexicon
from judge.rules.alignment import Alignment
from judge.rules.clues import Clue
from judge.rules.comparison import Comparison
from judge.rules.findings import Finding
from judge.rules.vocabulary import HEDGES, NEGATIONS
from judge.text import MINOR, Phrase, Word, major, spaced, split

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
    if best.accepts:
        return None

    if (
        spaced(pairing.response).startswith(("1 of ", "any of "))
        and not pairing.missing
        and _has_and(pairing)
    ):
        return Finding.HEDGE
    items = split(pairing.response, _AND, ",;(")
    others = [item for item in items if not is_answer(item)] if len(items) > 1 else items
    if len(others) < len(items):
        if _compete(others, pairing, clue):
            return Finding.LIST
        if not any(clue.unsaid(major(other)) for other in others):
            return Finding.FULLER
    return Finding.LIST if _is_run_of_guesses(best, clue) else None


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


def _compete(others: list[Phrase], pairing: Alignment, clue: Clue) -> bool:
    """Whether the list's other items compete with the answer, rather than place or describe it."""
    key = pairing.entries[0]
    others = [other for other in others if not lexicon.lies_within(key, lexicon.entry(other))]
    if any(lexicon.are_rivals(key, lexicon.entry(other)) for other in others):
        return True
    others = [other for other in others if clue.unsaid(major(other))]
    if _has_and(pairing):
        return bool(others)
    words = [other for other in others if not any(word.is_number for word in other)]
    return len(words) > 1


def _has_and(pairing: Alignment) -> bool:
    return any(word.text == "and" for word in pairing.response)


def _is_run_of_guesses(best: Comparison, clue: Clue) -> bool:
    """Guesses with nothing between them: "red orange green"."""
    pairing = best.pairing
    key, response = pairing.entries
    extra = [word for word in clue.needed(pairing.extra) if not lexicon.lies_within(key, word.text)]
    if any(word.text in MINOR for word in pairing.response[1:]) or lexicon.is_listed(response):
        return False
    if len(pairing.key) == 1 and pairing.key[0].is_number:
        return any(word.is_number and len(word.text) == len(key) for word in extra)

    names = {key, *(word.text for word in pairing.found[:1] + pairing.found[-1:])}
    rivals = sum(any(lexicon.are_rivals(name, word.text) for name in names) for word in extra)
    is_forename = bool(extra) and extra[0] is pairing.response[0] and lexicon.is_given_name(extra[0].text)
    if rivals >= 2 or (rivals == len(extra) == len(pairing.found) == 1 and not is_forename):
        return not pairing.missing or best.person or rivals >= 2
    if len(pairing.found) > 1 or len(extra) < 2 or any(word.is_number or word.mark for word in extra):
        return False
    return _are_alike(extra, pairing) or (pairing.found[0].capital and _are_bare_names(extra, pairing))


def _are_alike(extra: list[Word], pairing: Alignment) -> bool:
    """Words in the answer's broad class (all sports, all foods), or a crowd of nouns around it."""
    before, _, after = pairing.around()
    if pairing.missing or len(extra) < len(pairing.extra):
        return False
    if (
        before
        and after
        and len(extra) > 2
        and all(lexicon.senses(word.text) or word.capital for word in extra)
    ):
        return True
    key = pairing.entries[0]
    files = {sense.file for sense in lexicon.senses(key)[:2]} - {lexicon.PERSON}
    return all(
        any(sense.file in files for sense in lexicon.senses(word.text)[:3])
        and not lexicon.is_kind_of(key, word.text)
        for word in extra
    )


def _are_bare_names(extra: list[Word], pairing: Alignment) -> bool:
    """Names that WordNet may not know, and that can't be read as the answer's own given names."""
    before, _, after = pairing.around()
    if not all(lexicon.is_name(word.text) for word in extra):
        return False
    if after and lexicon.is_given_name(pairing.found[0].text) and not before:
        return len(extra) > 2
    return bool(after) or len(extra) > 2 or not lexicon.is_given_name(extra[0].text)
