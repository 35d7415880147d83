"""Ways of being wrong while saying the answer: denying it, hedging, listing guesses."""

from collections.abc import Callable
from itertools import pairwise

from judge import lexicon
from judge.rules.alignment import Alignment, Link
from judge.rules.clues import Clue
from judge.rules.comparison import Comparison
from judge.rules.findings import Finding
from judge.rules.people import is_calling
from judge.rules.vocabulary import HEDGES, MONTHS, NEGATIONS
from judge.text import ARTICLES, MINOR, Phrase, Word, major, spaced, split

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
    if best.accepts and not joined:
        return None

    items = split(pairing.response, _AND, ",;(")
    others = [item for item in items if not is_answer(item)] if len(items) > 1 else items
    if len(others) == len(items):
        return Finding.LIST if not best.accepts and _is_run_of_guesses(best, clue) else None
    if _compete(others, pairing, clue, joined):
        return Finding.LIST
    return None if any(clue.unsaid(major(other)) for other in others) else Finding.FULLER


def _is_sentence(pairing: Alignment, clue: Clue) -> bool:
    """Whether the response restates the clue around its answer."""
    return len(pairing.extra) - len(clue.unsaid(pairing.extra)) > 1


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


def _compete(others: list[Phrase], pairing: Alignment, clue: Clue, joined: bool) -> bool:
    """Whether a list's other items compete with the answer, rather than place or describe it."""
    key = pairing.entries[0]
    others = [
        other
        for other in others
        if other[0].text not in NEGATIONS and (joined or not lexicon.lies_within(key, lexicon.entry(other)))
    ]
    if _is_sentence(pairing, clue):
        others = [other for other in others if clue.unsaid(major(other))]
    if any(lexicon.are_rivals(key, lexicon.entry(other)) for other in others):
        return True
    if joined or len(others) > 2:
        return bool(others)
    if len(pairing.key) == 1 and pairing.key[0].is_number:
        return any(len(other) == 1 and _is_like_number(other[0], key) for other in others)
    return any(_is_another_thing(other, key, clue) for other in others)


def _is_another_thing(item: Phrase, key: str, clue: Clue) -> bool:
    """False for an aside, a date, a description, or a region that may hold the key."""
    said = major(item)
    if item[0].mark == "(" or item[0].text in MINOR - ARTICLES or len(clue.unsaid(said)) < len(said):
        return False
    if any(_is_dating(word) or lexicon.is_kind_of(key, word.text) for word in said):
        return False
    name = lexicon.entry(item)
    meanings = lexicon.senses(name)
    if meanings and meanings[0].is_place:
        return lexicon.is_place(key) or item[0].text == "the"
    return bool(meanings) or (len(said) < 4 and not lexicon.is_place(key) and len(name) > 2)


def _is_run_of_guesses(best: Comparison, clue: Clue) -> bool:
    """Guesses with nothing between them: "red orange green"."""
    pairing = best.pairing
    key, response = pairing.entries
    before, _, after = pairing.around()
    beside = {word.text for word in before[-1:] + after[:1]}
    if not beside.isdisjoint(MINOR - ARTICLES) or _is_sentence(pairing, clue) or lexicon.is_listed(response):
        return False
    if len(pairing.key) == 1 and pairing.key[0].is_number:
        return any(_is_like_number(word, key) for word in pairing.extra)

    names = {key, pairing.found[0].text, pairing.found[-1].text}
    strays = [
        word
        for word in clue.needed(pairing.extra)
        if word in before + after
        and not (
            _is_dating(word) or lexicon.lies_within(key, word.text) or lexicon.is_kind_of(key, word.text)
        )
    ]
    rivals = sum(any(lexicon.are_rivals(name, word.text) for name in names) for word in strays)
    if rivals > 1:
        return True
    if not strays or (pairing.missing and not (best.person and len(pairing.found) == 1)):
        return False
    if any(word.mark for word in pairing.response) or _reads_as_description(strays, pairing):
        return False
    leads = strays[0] in before and (
        lexicon.is_given_name(strays[0].text) or not lexicon.senses(strays[0].text)
    )
    if len(strays) == 1:
        return not leads and (rivals > 0 or (strays[0] in after and _share_class(key, strays[0].text)))
    if strays[-1] in before and len(strays) == 2:  # two given names or two adjectives, unless they are things
        return not lexicon.is_given_name(strays[0].text) and all(
            _share_class(key, word.text) or (pairing.found[0].capital and lexicon.is_name(word.text))
            for word in strays
        )
    return True


def _reads_as_description(strays: list[Word], pairing: Alignment) -> bool:
    """As in "the Indian singer Asha Bhosle", or "Eminem's early life"."""
    if Link.ROOT in pairing.links:
        return True
    before, _, after = pairing.around()
    if not pairing.found[0].capital or (before and after):
        return False
    if before and is_calling(before[-1]) and len(strays) < 4:
        return True
    plain = [not word.capital and not lexicon.is_name(word.text) for word in strays]
    return pairing.given[0].capital and all(plain)


def _share_class(one: str, other: str) -> bool:
    """Both animals, both foods, both sports."""
    return any(
        first.file == second.file != lexicon.PERSON
        for first in lexicon.senses(one)[:1]
        for second in lexicon.senses(other)[:2]
    )


def _is_dating(word: Word) -> bool:
    return word.is_number or word.text in MONTHS


def _is_like_number(word: Word, number: str) -> bool:
    return word.is_number and abs(len(word.text) - len(number)) < (1 if len(number) == 4 else 2)
