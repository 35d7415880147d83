"""One response against one form of the answer."""

from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel

from judge import lexicon
from judge.lexicon import Sense
from judge.numbers import value
from judge.rules import people
from judge.rules.alignment import Alignment, Link
from judge.rules.clues import Clue
from judge.rules.findings import Finding
from judge.rules.sounds import sound_alike
from judge.rules.vocabulary import ACCIDENTALS, ERAS, MODIFIERS, MONTHS, NEGATIONS, OPTIONAL, PREFIXES, TITLES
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


def is_other_name(pairing: Alignment) -> bool:
    key, response = pairing.entries
    meanings = lexicon.shared(key, response)
    if not meanings:
        return False
    if _numbers(pairing.missing) and not pairing.extra:  # Napoleon is Napoleon I, but which is Edward?
        return not any(sense.is_person and sense not in meanings for sense in lexicon.senses(response))
    if pairing.found and not pairing.extra:
        return True
    if any(sense.proper and _leads(sense, key) and _leads(sense, response) for sense in meanings):
        return True
    # Other synonyms are only likely (a porcupine is "a hedgehog" to some), and go to the model.
    is_short_form = key[0] == response[0] and min(len(key), len(response)) <= 5
    is_chief = any(meanings[0] == lexicon.senses(name)[0] for name in (key, response))
    return is_chief and not meanings[0].proper and (is_short_form or bool(pairing.found))


def _leads(sense: Sense, name: str) -> bool:
    """Whether this is the name's first meaning of its sort. China is seldom Taiwan."""
    return sense == next(other for other in lexicon.senses(name) if other.file == sense.file)


def _same_words(pairing: Alignment, clue: Clue) -> Finding | None:
    wanted, given = _numbers(pairing.found), _numbers(pairing.given)
    if wanted != given and sorted(wanted) == sorted(given) and not _is_date(pairing.key):
        return None  # 3-2 is not 2-3
    if pairing.links != {Link.SAME} and "or" not in clue.words and _is_echo(pairing, clue):
        return Finding.REPEATS_CLUE
    if Link.ROOT in pairing.links and len(pairing.found) == 1:
        key, response = pairing.entries
        is_cut_off = key[:-3].startswith(response) and not key.endswith(("ing", "ism"))
        return Finding.INCOMPLETE if is_cut_off else None
    if Link.SPELLING not in pairing.links:
        return Finding.SAME_WORDS
    if _are_two_of_a_sort(pairing):
        return Finding.OTHER_THING  # Columbia sounds like Colombia, but is another place
    return Finding.SPELLING


def _differing(pairing: Alignment, clue: Clue, person: bool) -> Finding | None:
    if _is_echo(pairing, clue):
        return Finding.REPEATS_CLUE
    by_name = people.compare_names(pairing, clue) if person else None
    if by_name in (Finding.AMBIGUOUS, Finding.SURNAME):
        return by_name
    if is_other_name(pairing):
        return Finding.OTHER_NAME
    if not pairing.found:
        return _unrelated(pairing)
    if _is_respelled_name(pairing):
        return Finding.SPELLING
    if by_name is Finding.SAME_PERSON and _are_two_things(pairing):
        return Finding.OTHER_PERSON  # John Adams is not John Quincy Adams
    if by_name:
        return by_name
    if _is_renumbered(pairing) or _is_other_era(pairing):
        return Finding.OTHER_NUMBER
    if _is_modified(pairing, clue):
        return Finding.OTHER_THING
    if not pairing.extra:
        return _shorter(pairing, clue)
    if not pairing.missing:
        return _longer(pairing, clue)
    return None if person and pairing.key[-1] in pairing.found else _swapped(pairing, clue)


def _unrelated(pairing: Alignment) -> Finding | None:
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
    if last.text in MINOR and last.text != key[-1].text:
        return Finding.INCOMPLETE
    if not clue.needed(pairing.found) and clue.unsaid(pairing.missing):
        return Finding.INCOMPLETE if clue.needed(pairing.missing) else None
    two_things = _are_two_things(pairing)
    if two_things and any(word.text == "city" for word in pairing.missing):
        return Finding.OTHER_THING

    needed = [word for word in clue.needed(pairing.missing) if not _is_class_of(pairing.entries[1], word)]
    if key[-1].text in TITLES and key[-1] in clue.unsaid(pairing.missing):  # My Fair Lady
        needed.append(key[-1])
    if not needed:
        return None if two_things and clue.unsaid(pairing.missing) else Finding.ENOUGH
    if len(key) <= 5 and any(word.text == "or" or word.text in NEGATIONS for word in pairing.missing):
        return Finding.INCOMPLETE
    has_gloss = any(word.mark in (",", "(") for word in key) or (
        len(pairing.found) > 1
        and any(word.text == "by" for word in key if word.position > pairing.found[-1].position)
    )
    if has_gloss or _is_date(key) or _is_styled_person(pairing, clue):
        return None
    is_name = any(word.capital for word in key) and all(word.capital or word.is_number for word in major(key))
    is_opening = pairing.found == major(key)[: len(pairing.found)]
    is_term = any(not sense.proper or sense.is_place for sense in lexicon.senses(pairing.entries[0]))
    # A team or a product may go by its last words. A title with an "of" or an "in" does not.
    is_title = len(needed) > 1 and any(word.text in MINOR for word in key[1:]) and len(key) <= 7
    return Finding.INCOMPLETE if is_term or (is_name and (is_opening or is_title)) else None


def _longer(pairing: Alignment, clue: Clue) -> Finding | None:
    """The response holds the whole key, and more."""
    key, response = pairing.entries
    before, among, after = pairing.around()
    needed = [word for word in clue.needed(pairing.extra) if not _describes(key, word)]
    if _are_two_things(pairing) and not lexicon.is_kind_of(response, key):
        both_places = lexicon.is_place(key) and lexicon.is_place(response)
        is_compound = not pairing.found[0].capital and clue.unsaid(major(before))
        if (
            is_compound
            or (needed and (before or both_places or _are_two_of_a_sort(pairing)))
            or (both_places and spaced(after) == "city")
        ):
            return Finding.OTHER_THING  # a sea lion is no lion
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
    if _are_two_things(pairing) and lexicon.are_rivals(*pairing.entries):
        return Finding.OTHER_THING
    missing, extra = clue.needed(pairing.missing), clue.needed(pairing.extra)
    if not missing and not extra and clue.needed(pairing.found):
        other_class = clue.unsaid(pairing.missing) and clue.unsaid(pairing.extra)  # Red Sea, Red River
        return None if other_class else Finding.ENOUGH
    # In a short name or term, one different word makes it another's: Christmas Island, Easter Island.
    is_fixed = lexicon.senses(pairing.entries[0]) or all(word.capital for word in major(pairing.key))
    if is_fixed and len(missing) == len(extra) == 1 and len(pairing.found) <= 2 and not _is_date(pairing.key):
        one, other = missing[0].text, extra[0].text
        if not lexicon.shared(one, other) and Indel.normalized_similarity(one, other) < 0.7:
            return Finding.OTHER_THING
    return None


def _is_styled_person(pairing: Alignment, clue: Clue) -> bool:
    """Charles Carroll, for "Charles Carroll of Carrollton"."""
    return bool(clue.asks_for_person) and people.is_person(pairing.response, clue)


def _are_two_things(pairing: Alignment) -> bool:
    return all(map(lexicon.senses, pairing.entries)) and not lexicon.shared(*pairing.entries)


def _are_two_of_a_sort(pairing: Alignment) -> bool:
    meant, named = map(lexicon.senses, pairing.entries)
    return _are_two_things(pairing) and any(sense.file == meant[0].file for sense in named)


def _is_respelled_name(pairing: Alignment) -> bool:
    """With the rest of a name right, a real word that sounds like the last one is a slip: Alfred Noble."""
    if len(pairing.missing) != 1 or len(pairing.extra) != 1 or _are_two_things(pairing):
        return False
    wanted, typed = pairing.missing[0].text, pairing.extra[0].text
    likeness = Indel.normalized_similarity(wanted, typed)
    if not pairing.missing[0].capital or len(wanted) < 5:
        return False
    if not lexicon.zipf(typed):  # so is a rough try that is nobody's name
        return likeness >= 0.7 and typed[0] == wanted[0] and not wanted.startswith(typed[:-1])
    return (
        likeness >= 0.8
        and sound_alike(wanted, typed)
        and not (lexicon.is_given_name(wanted) and lexicon.is_given_name(typed))
        and not lexicon.are_rivals(wanted, typed)
    )


def _is_class_of(name: str, word: Word) -> bool:
    return lexicon.is_kind_of(name, word.text) and not word.is_number


def _describes(name: str, word: Word) -> bool:
    """Whether the word is the thing's class ("oak tree"), or belongs to another of its names."""
    meanings = lexicon.senses(name)
    known = [other for sense in meanings if sense.proper and _leads(sense, name) for other in sense.names]
    return _is_class_of(name, word) or (
        word.text not in MODIFIERS and any({word.text, *name.split()} <= {*other.split()} for other in known)
    )


def _is_echo(pairing: Alignment, clue: Clue) -> bool:
    """Whether the response has only the clue's words, at length or without the key's own."""
    new = [word for word in major(pairing.key) if not clue.quotes((word,))]
    is_news = len(pairing.extra) > 3 or any(word.text not in OPTIONAL for word in new)
    return is_news and clue.quotes(major(pairing.response))


def _is_renumbered(pairing: Alignment) -> bool:
    """Whether a number in the key was swapped for another: Henry VIII for Henry VII."""
    return (
        len(_numbers(pairing.missing)) == len(_numbers(pairing.extra)) == len(_numbers(pairing.key)) == 1
        and all(number % 1 == 0 for number in _numbers(pairing.missing + pairing.extra))
        and len(pairing.missing) == 1
        and not _is_date(pairing.key)
    )


def _is_other_era(pairing: Alignment) -> bool:
    """44 AD for 44 BC. One era's two names have been paired by now."""
    return all(any(word.text in ERAS for word in side) for side in (pairing.missing, pairing.extra))


def _is_modified(pairing: Alignment, clue: Clue) -> bool:
    """Whether only one side has a word like West, anti or sharp beside the words that they share."""
    if len(pairing.found[-1].text) == 1 and any(
        word.text in ACCIDENTALS for word in pairing.missing + pairing.extra
    ):
        return True
    modifiers = MODIFIERS if any(word.capital for word in pairing.found) else PREFIXES
    return any(
        word.text in modifiers and word in unpaired and following in paired and not clue.mentions(word)
        for phrase, unpaired, paired in (
            (pairing.key, pairing.missing, pairing.found),
            (pairing.response, pairing.extra, pairing.given),
        )
        for word, following in pairwise(phrase)
    )


def _numbers(phrase: Phrase) -> list[float]:
    return [number for word in phrase if (number := value(word.text)) is not None]


def _is_date(phrase: Phrase) -> bool:
    return any(word.text in MONTHS for word in phrase) and any(word.is_number for word in phrase)
