"""The rules for people's names."""

import re

from rapidfuzz.distance import Indel

from judge import lexicon
from judge.grammar import Part, part_of
from judge.lexicon import Sense
from judge.numbers import value
from judge.rules.alignment import Alignment
from judge.rules.clues import Clue
from judge.rules.findings import Finding
from judge.rules.vocabulary import (
    CLASSES,
    LEADING_SURNAMES,
    MODIFIERS,
    PARTICLES,
    SHARED_SURNAMES,
    SUFFIXES,
    TITLES,
)
from judge.text import MINOR, Phrase, Word, spaced, squashed

_DECORATION = TITLES | SUFFIXES | PARTICLES | MINOR
_HEIRS = ("ii", "iii", "iv")
_OFFICES = ("president of", "king of", "queen of")
_SYLLABLES = re.compile(r"(?:[b-df-hj-np-tw-z]?[hs]?[aeiouy]{1,3}(?:ng|[klmnt])?){1,2}")
_GENERATION = 20  # years


def bare_name(phrase: Phrase) -> Phrase:
    """A name without its titles and suffixes. Martin Luther King keeps his King."""
    while len(phrase) > 1 and phrase[-1].text in SUFFIXES:
        phrase = phrase[:-1]
    is_heir = len(phrase) > 2 and phrase[-1].text in _HEIRS and lexicon.is_given_name(phrase[0].text)
    if is_heir and not lexicon.senses(spaced(phrase)):  # Loudon Wainwright III, but not John Paul II
        phrase = phrase[:-1]
    while len(phrase) > 1 and phrase[0].text in TITLES:
        phrase = phrase[1:]
    return phrase


def is_person(key: Phrase, clue: Clue) -> bool:
    """Whether the key is given names followed by a surname."""
    name = bare_name(key)
    first = name[0]
    if not 2 <= len(name) <= 5 or first.text in MINOR | CLASSES | MODIFIERS:
        return False
    if any(word.is_number or word.mark or (word.text in MINOR and len(word.text) > 1) for word in name):
        return False
    if value(name[-1].text):  # Henry VIII has no surname
        return False
    if meanings := lexicon.senses(lexicon.entry(name)):
        return any(sense.is_person for sense in meanings)
    if part_of(first.text) is Part.ADJECTIVE and not lexicon.is_given_name(first.text):
        return False
    if first.capital and not all(word.capital or word.text in PARTICLES for word in name):
        return False
    if lexicon.is_given_name(first.text) or len(first.text) == 1:
        return clue.asks_for_person is not False or not lexicon.is_common_noun(name[-1].text)
    is_unheard_of = len(name) == 2 and not lexicon.is_listed(first.text) and part_of(first.text) is Part.NAME
    may_be_person = clue.asks_for_person or (clue.asks_for_person is None and is_unheard_of)
    return first.capital and name[-1].text not in CLASSES and bool(name != key or may_be_person)


def compare_names(pairing: Alignment, clue: Clue) -> Finding | None:
    *forenames, surname = name = bare_name(pairing.key)
    if pairing.found == name[:1] and _is_surname_first(name):
        surname, *forenames = name
    forenames = [word for word in forenames if word.text not in PARTICLES]
    named = [word for word in forenames if word in pairing.found]
    before, among, after = (
        tuple(word for word in side if _tells_who(word, pairing, clue)) for side in pairing.around()
    )

    if surname not in pairing.found:
        if named and not pairing.extra:
            return Finding.FIRST_NAME if len(named) == 1 else Finding.INCOMPLETE
        is_other = (
            named == forenames[:1] and len(after) == 1 and not before and lexicon.is_real(after[0].text)
        )
        return Finding.OTHER_PERSON if is_other else None
    if after:
        return None
    if all(any(word.text in SUFFIXES for word in side) for side in (pairing.missing, pairing.extra)):
        return Finding.OTHER_PERSON  # Sr. for Jr.

    shared = _is_ambiguous(pairing.key, surname, clue)
    if forenames and not named:
        if len(pairing.response) == 2 and before and is_calling(before[0]) and len(before[0].text) < 7:
            return None  # Piper and Beau are forenames too
        before = tuple(word for word in before if not is_calling(word))
        if not before:
            return Finding.AMBIGUOUS if shared else Finding.SURNAME
        if len(before) > 2 or pairing.given[0].mark or (not shared and _may_render(before[0], forenames)):
            return None
        if not any(lexicon.is_real(word.text) for word in before):
            return None  # a try at spelling it
        return Finding.OTHER_PERSON
    if shared and len(forenames) > 1 and (among or 1 < len(named) < len(forenames)):
        return Finding.OTHER_PERSON  # George H. W. Bush for George W. Bush
    if sum(not lexicon.is_given_name(word.text) and len(word.text) > 1 for word in among) > 1:
        return Finding.LIST  # too many for middle names
    if before or len(among) > 2 or (among and len(named) < len(forenames)):
        return None
    return Finding.SAME_PERSON


def _is_surname_first(name: Phrase) -> bool:
    """Deng Xiaoping, but not Lee Marvin."""
    return name[0].text in LEADING_SURNAMES and bool(_SYLLABLES.fullmatch(squashed(name[1:])))


def _tells_who(word: Word, pairing: Alignment, clue: Clue) -> bool:
    """A name just before the surname counts even if the clue has it, since that one is somebody else's."""
    is_forename = (
        any(word.position + 1 == given.position and not given.mark for given in pairing.given[:1])
        and part_of(word.text) is Part.NAME
        and not (word.owner or any(map(lexicon.is_place, lexicon.roots(word.text))))
    )
    return word.text not in _DECORATION and (is_forename or not clue.mentions(word))


def is_calling(word: Word) -> bool:
    """As in "the painter Monet"."""
    first = lexicon.senses(word.text)[:1]
    is_role = any(sense.file == lexicon.PERSON and not sense.proper for sense in first)
    return is_role and not lexicon.is_given_name(word.text)


def _may_render(typed: Word, forenames: list[Word]) -> bool:
    """Whether this could be the first name in another language (Lev, Leo), or a run of its initials."""
    first = forenames[0].text
    if min(lexicon.zipf(typed.text), lexicon.zipf(first)) > 4 and min(len(typed.text), len(first)) > 2:
        return False  # Jane and June are two names
    return typed.text[0] == first[0] and (
        Indel.normalized_similarity(typed.text, first) >= 0.65 or min(len(typed.text), len(first)) <= 2
    )


def _is_ambiguous(key: Phrase, surname: Word, clue: Clue) -> bool:
    """Whether the clue, or fame in the same field, could point to another bearer of the surname."""
    fields = SHARED_SURNAMES.get(surname.text, frozenset())
    if surname.text in clue.vocabulary or clue.mentions_any(fields) or clue.speaks_of_relatives:
        return True
    bearers = [sense for sense in lexicon.senses(surname.text) if sense.is_person]
    return any(
        one != other and _are_confusable(one, other) for one in _meant(key, bearers) for other in bearers
    )


def _meant(key: Phrase, bearers: list[Sense]) -> list[Sense]:
    """The bearers whom the key could mean. It may give a name in a way that WordNet doesn't."""
    name = bare_name(key)
    first = name[0].text
    return [sense for sense in bearers if spaced(name) in sense.names] or [
        sense
        for sense in bearers
        if any(
            given == first or lexicon.is_nickname(given, first) for given, *_ in map(str.split, sense.names)
        )
    ]


def _are_confusable(one: Sense, other: Sense) -> bool:
    """Holders of one great office, or compatriots of one calling and one generation."""
    callings = set(one.kinds) & set(other.kinds)
    if any(lexicon.sense(calling).names[0].startswith(_OFFICES) for calling in callings):
        return True
    if not (callings and one.born and other.born):
        return False
    return one.origin == other.origin and abs(one.born - other.born) < _GENERATION
