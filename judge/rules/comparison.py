"""One response against one form of the answer."""

from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel

from judge import lexicon
from judge.kinship import kinship
from judge.rules import people, quantities, things
from judge.rules.alignment import Alignment, Link
from judge.rules.clues import Clue
from judge.rules.findings import Finding
from judge.rules.sounds import sound_alike
from judge.rules.vocabulary import (
    ACCIDENTALS,
    APPROXIMATE,
    DIRECTIONS,
    MODIFIERS,
    NEGATIONS,
    OPTIONAL,
    PREFIXES,
    TITLES,
)
from judge.text import MINOR, Phrase, Word, major, spaced, split, squashed

_IN = frozenset({"in"})


class Comparison(NamedTuple):
    finding: Finding | None  # None where the rules are not sure
    pairing: Alignment
    person: bool = False

    @property
    def accepts(self) -> bool:
        return self.finding is not None and self.finding.correct


def compare(key: Phrase, response: Phrase, clue: Clue) -> Comparison:
    person = people.is_person(key, clue)
    pairing = Alignment(key, response, person=person)
    finding = _same_words(pairing, clue) if pairing.is_whole else _differing(pairing, clue, person)
    return Comparison(finding, pairing, person)


def _same_words(pairing: Alignment, clue: Clue) -> Finding | None:
    wanted, given = quantities.numbers(pairing.found), quantities.numbers(pairing.given)
    if wanted != given and sorted(wanted) == sorted(given) and not quantities.is_date(pairing.key):
        return Finding.OTHER_NUMBER  # 3-2 is not 2-3
    if _is_reversed(pairing):
        return Finding.OTHER_THING
    if pairing.links != {Link.SAME} and "or" not in clue.words and _is_echo(pairing, clue):
        return Finding.REPEATS_CLUE
    if Link.ROOT in pairing.links and len(pairing.found) == 1:
        key, response = pairing.entries
        is_cut_off = key[:-3].startswith(response) and not key.endswith(("ing", "ism"))
        return Finding.INCOMPLETE if is_cut_off else None
    if Link.SPELLING not in pairing.links:
        return Finding.SAME_WORDS
    if things.are_two_of_a_sort(pairing) and not things.is_obscure_person(pairing.entries[1]):
        return Finding.OTHER_THING  # Columbia sounds like Colombia, but is another place
    return Finding.SPELLING


def _differing(pairing: Alignment, clue: Clue, person: bool) -> Finding | None:
    if _is_echo(pairing, clue):
        return Finding.REPEATS_CLUE
    by_name = people.compare_names(pairing, clue) if person else None
    if by_name in (Finding.AMBIGUOUS, Finding.SURNAME):
        return by_name
    if pairing.extra and things.is_namesake(pairing, clue):
        return Finding.OTHER_THING
    if things.is_other_name(pairing):
        return Finding.OTHER_NAME
    if not pairing.found:
        return _unrelated(pairing)
    if _is_respelled_name(pairing):
        return Finding.SPELLING
    if by_name is Finding.SAME_PERSON and things.are_two(pairing):
        return Finding.OTHER_PERSON  # John Adams is not John Quincy Adams
    if by_name:
        return by_name
    if quantities.conflict(pairing):
        return Finding.OTHER_NUMBER
    if _is_modified(pairing, clue):
        return Finding.OTHER_THING
    if not pairing.extra:
        return _shorter(pairing, clue)
    if not pairing.missing:
        return _longer(pairing, clue)
    return None if person and pairing.key[-1] in pairing.found else _swapped(pairing, clue)


def _unrelated(pairing: Alignment) -> Finding | None:
    if quantities.are_strangers(pairing):
        return Finding.OTHER_NUMBER
    if lexicon.shared(*pairing.entries):
        return None
    start = squashed(pairing.response).rstrip(">")
    whole_words = [squashed(pairing.key), squashed(pairing.key[-1:])]
    return Finding.INCOMPLETE if any(word.startswith(start) for word in whole_words) else None


def _shorter(pairing: Alignment, clue: Clue) -> Finding | None:
    """Everything in the response is in the key, but not the other way round."""
    key, last = pairing.key, pairing.response[-1]
    place, *regions = split(key, _IN, ",") or [key]
    if (
        regions
        and all(lexicon.is_place(lexicon.entry(region)) for region in regions)
        and all(word in pairing.found for word in major(place))
    ):
        return Finding.ENOUGH
    if (last.text in MINOR and last.text != key[-1].text) or quantities.lacks_the_day(pairing, clue):
        return Finding.INCOMPLETE
    if not clue.needed(pairing.found) and clue.unsaid(pairing.missing):
        return Finding.INCOMPLETE if clue.needed(pairing.missing) else None
    two_things = things.are_two(pairing)
    if two_things and any(word.text == "city" for word in pairing.missing):
        return Finding.OTHER_THING

    needed = [
        word for word in clue.needed(pairing.missing) if not things.is_class_of(pairing.entries[1], word)
    ]
    if key[-1].text in TITLES and key[-1] in clue.unsaid(pairing.missing):  # My Fair Lady
        needed.append(key[-1])
    if not needed:
        return None if two_things and clue.unsaid(pairing.missing) else Finding.ENOUGH
    if len(key) <= 5 and any(word.text == "or" or word.text in NEGATIONS for word in pairing.missing):
        return Finding.INCOMPLETE
    return Finding.INCOMPLETE if _is_part_of_a_name(pairing, needed) else None


def _is_part_of_a_name(pairing: Alignment, needed: list[Word]) -> bool:
    """A bear is not a polar bear, and "One Flew Over" is cut short. A team may go by half of its name."""
    key = pairing.key
    series = next((key[:at] for at, word in enumerate(key) if word.mark == ":"), ())
    if len(series) < 5 and set(pairing.found) <= set(series):
        return True
    if any(word.mark or word.text == "in" for word in key) or len(key) > 7 or key[0].is_number:
        return False
    if len(key) == 2 and any(len(word.text) == 1 and word.capital for word in needed):
        return True
    if any(sense.is_place or not sense.proper for sense in lexicon.senses(pairing.entries[0])):
        return True
    is_title = all(word.capital or word.is_number for word in major(key)) and key[-1] in needed
    is_numbered = len(pairing.found) < 3 and (key[-1].is_number or len(key[-1].text) < 3)
    return is_title and not quantities.is_date(key) and (is_numbered or (len(needed) > 1 and len(key) > 3))


def _longer(pairing: Alignment, clue: Clue) -> Finding | None:
    """The response holds the whole key, and more."""
    key, response = pairing.entries
    before, among, after = pairing.around()
    numbering = quantities.numbering(pairing.response)
    needed = [
        word for word in clue.needed(pairing.extra) if not (things.belongs_to(key, word) or word in numbering)
    ]
    if things.are_two(pairing) and not lexicon.is_kind_of(response, key):
        both_places = lexicon.is_place(key) and lexicon.is_place(response)
        is_compound = not pairing.found[0].capital and clue.unsaid(major(before))
        if (
            is_compound
            or (needed and (before or both_places or things.are_two_of_a_sort(pairing)))
            or (both_places and spaced(after) == "city")
        ):
            return Finding.OTHER_THING  # a sea lion is no lion
    if (
        len(pairing.key) == 1
        and pairing.key[0].is_number
        and not before
        and quantities.is_counted(after, clue)
    ):
        return Finding.FULLER
    if quantities.is_sequel(pairing, clue):
        return Finding.OTHER_THING
    if not needed:
        return Finding.FULLER if clue.unsaid(pairing.found) or len(pairing.extra) < 3 else None
    regions = split(after, _IN, ",")
    placed = regions and all(lexicon.lies_within(key, lexicon.entry(region)) for region in regions)
    return Finding.FULLER if placed and not any(word in needed for word in before + among) else None


def _swapped(pairing: Alignment, clue: Clue) -> Finding | None:
    """Each side has words that the other lacks."""
    last = pairing.response[-1]
    if pairing.extra == (last,) and any(word.text.startswith(last.text) for word in pairing.missing):
        return None if last.is_number else Finding.INCOMPLETE
    if things.are_two(pairing) and lexicon.are_rivals(*pairing.entries):
        return Finding.OTHER_THING
    if _is_other_class(pairing, clue):
        return Finding.OTHER_THING
    if clue.needed(pairing.missing + pairing.extra) or not clue.needed(pairing.found):
        return None
    sides = [
        {word.text for word in clue.unsaid(side)} - APPROXIMATE for side in (pairing.missing, pairing.extra)
    ]
    return None if all(sides) else Finding.ENOUGH


def _is_other_class(pairing: Alignment, clue: Clue) -> bool:
    """The Yellow Sea for the Yellow River, or a leopard shark where the clue asks for a seal."""
    wanted, typed = pairing.key[-1], pairing.response[-1]
    if pairing.missing != (wanted,) or clue.unsaid(pairing.extra) != (typed,) or not clue.mentions(wanted):
        return False
    sorts = [sense.file for word in (wanted, typed) for sense in lexicon.senses(word.text)[:1]]
    return len(sorts) == 2 and sorts[0] == sorts[1] and not kinship(wanted.text, typed.text)


def _is_respelled_name(pairing: Alignment) -> bool:
    """With the rest of a name right, a real word that sounds like the other is a slip: Alfred Noble."""
    if len(pairing.missing) != 1 or len(pairing.extra) != 1 or things.are_two(pairing):
        return False
    wanted, typed = pairing.missing[0].text, pairing.extra[0].text
    likeness = Indel.normalized_similarity(wanted, typed)
    if not pairing.missing[0].capital or len(wanted) < 5:
        return False
    return (
        likeness >= (0.85 if lexicon.is_given_name(wanted) and lexicon.is_given_name(typed) else 0.7)
        and sound_alike(wanted, typed)
        and not (lexicon.are_rivals(wanted, typed) or typed in MODIFIERS)
    )


def _is_echo(pairing: Alignment, clue: Clue) -> bool:
    """Whether the response has only the clue's words, at length or without the key's own."""
    new = [word for word in major(pairing.key) if not clue.quotes((word,))]
    is_news = len(pairing.extra) > 3 or any(pairing.extra or word.text not in OPTIONAL for word in new)
    return is_news and clue.quotes(major(pairing.response))


def _is_reversed(pairing: Alignment) -> bool:
    """ "From dusk until dawn" has the words of "from dawn until dusk"."""
    wanted, typed = (
        [{word.text for word in major(piece)} for piece in split(side, DIRECTIONS, "")]
        for side in (pairing.key, pairing.response)
    )
    return len(wanted) == len(typed) == 2 and bool(wanted[0] & typed[1] and wanted[1] & typed[0] - wanted[0])


def _is_modified(pairing: Alignment, clue: Clue) -> bool:
    """Whether only one side has a word like West, anti or sharp beside the words that they share."""
    if len(pairing.found[-1].text) == 1 and any(
        word.text in ACCIDENTALS for word in pairing.missing + pairing.extra
    ):
        return True
    modifiers = MODIFIERS if any(word.capital for word in pairing.found) else PREFIXES
    return any(
        word.text in modifiers
        and word in unpaired
        and following in paired
        and (following.is_number or not clue.mentions(word))
        for phrase, unpaired, paired in (
            (pairing.key, pairing.missing, pairing.found),
            (pairing.response, pairing.extra, pairing.given),
        )
        for word, following in pairwise(phrase)
    )
