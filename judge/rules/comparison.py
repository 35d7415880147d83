"""One response against one form of the answer."""

from typing import NamedTuple

from judge import lexicon
from judge.numbers import value
from judge.rules import people
from judge.rules.alignment import Alignment, Link
from judge.rules.clues import Clue
from judge.rules.findings import Finding
from judge.rules.keys import Form
from judge.rules.spelling import is_cut_off
from judge.rules.vocabulary import APPROXIMATE, CLASSES, MODIFIERS, MONTHS, PARTICLES, SUFFIXES, TITLES
from judge.text import MINOR, Phrase, major, split, without_article

_OPTIONAL = CLASSES | TITLES | SUFFIXES | APPROXIMATE


class Comparison(NamedTuple):
    finding: Finding | None  # None where the rules are not sure
    pairing: Alignment
    person: bool

    @property
    def accepts(self) -> bool:
        return self.finding is not None and self.finding.correct


def compare(form: Form, response: Phrase, clue: Clue) -> Comparison:
    person = not form.parts and people.is_person(form.words, clue)
    pairing = Alignment(form.words, response, person=person)
    whole = not pairing.missing and not pairing.extra
    if form.parts and not (whole and form.needed == len(form.parts)):
        return Comparison(_compare_parts(form, pairing, clue), pairing, person)
    return Comparison(
        _same_words(pairing, clue) if whole else _differing(pairing, clue, person), pairing, person
    )


def squashed(phrase: Phrase) -> str:
    """A phrase without its spaces, so that Spider-Man is Spiderman. Numbers stay apart."""
    return "".join(f"<{word.text}>" if word.is_number else word.text for word in without_article(phrase))


def _same_words(pairing: Alignment, clue: Clue) -> Finding | None:
    if _numbers(pairing.found) != _numbers(pairing.given) and not _has_month(pairing.key):
        return None  # 3-2 is not 2-3
    if pairing.links != {Link.SAME} and _is_echo(pairing, clue):
        return Finding.REPEATS_CLUE
    if Link.ROOT in pairing.links and len(pairing.found) == 1:
        return None
    return Finding.SPELLING if Link.SPELLING in pairing.links else Finding.SAME_WORDS


def _differing(pairing: Alignment, clue: Clue, person: bool) -> Finding | None:
    key, response = lexicon.entry(pairing.key), lexicon.entry(pairing.response)
    if _is_echo(pairing, clue):
        return Finding.REPEATS_CLUE
    by_name = people.compare_names(pairing, clue) if person else None
    if by_name in (Finding.AMBIGUOUS, Finding.SURNAME):
        return by_name
    if _is_other_name(key, response, pairing):
        return Finding.OTHER_NAME
    if not pairing.found:
        return _unrelated(pairing)

    both_known = bool(lexicon.senses(key) and lexicon.senses(response)) and not lexicon.shared(key, response)
    if person and both_known and by_name is Finding.SAME_PERSON:
        return Finding.OTHER_PERSON  # John Adams is not John Quincy Adams
    if by_name:
        return by_name
    if _is_renumbered(pairing):
        return Finding.OTHER_NUMBER
    if _is_modified(pairing.key, pairing.missing, clue) or _is_modified(
        pairing.response, pairing.extra, clue
    ):
        return Finding.OTHER_THING
    if not pairing.extra:
        return _shorter(pairing, clue, both_known)
    if not pairing.missing:
        return _longer(pairing, clue, both_known)
    if is_cut_off(pairing.extra[-1].text, pairing.missing[0].text) and pairing.extra == pairing.response[-1:]:
        return Finding.INCOMPLETE
    if both_known and lexicon.are_rivals(key, response):
        return Finding.OTHER_THING
    if (
        not _needed(pairing.missing, clue)
        and not _needed(pairing.extra, clue)
        and _needed(pairing.found, clue)
    ):
        swapped = all(
            any(word.text in _OPTIONAL for word in clue.unsaid(side))
            for side in (pairing.missing, pairing.extra)
        )
        return None if swapped else Finding.ENOUGH
    return None


def _unrelated(pairing: Alignment) -> Finding | None:
    key, response = squashed(pairing.key), squashed(pairing.response)
    if is_cut_off(response.rstrip(">"), key) and not lexicon.shared(key, response):
        return Finding.INCOMPLETE
    return None


def _shorter(pairing: Alignment, clue: Clue, both_known: bool) -> Finding | None:
    """Everything in the response is in the key, but not the other way round."""
    if not _needed(pairing.found, clue):
        return Finding.INCOMPLETE if clue.unsaid(pairing.missing) else None
    if pairing.response[-1].text in MINOR and pairing.response[-1].text != pairing.key[-1].text:
        return Finding.INCOMPLETE
    place, *regions = split(pairing.key, frozenset({"in"}), ",")
    if regions and _are_places(regions) and all(word in pairing.found for word in major(place)):
        return Finding.ENOUGH
    if both_known and any(word.text == "city" for word in pairing.missing):
        return Finding.OTHER_THING
    needed = _needed(pairing.missing, clue)
    if not needed:
        return Finding.ENOUGH
    is_name = all(word.capital or word.is_number for word in major(pairing.key)) and not _has_month(
        pairing.key
    )
    if is_name and not regions and pairing.found == major(pairing.key)[: len(pairing.found)]:
        return Finding.INCOMPLETE if pairing.key[0].capital or pairing.found[0].capital else None
    return None


def _longer(pairing: Alignment, clue: Clue, both_known: bool) -> Finding | None:
    """The response holds the whole key, and more."""
    key, response = lexicon.entry(pairing.key), lexicon.entry(pairing.response)
    if both_known and not lexicon.is_kind_of(response, key):
        is_place = any(word.text == "city" for word in pairing.extra)
        if is_place or (clue.unsaid(pairing.extra) and _needed(pairing.extra, clue)):
            return Finding.OTHER_THING  # a sea lion is no lion
    needed = _needed(pairing.extra, clue)
    if not needed:
        return Finding.FULLER if clue.unsaid(pairing.found) or len(pairing.extra) < 3 else None
    before, among, after = pairing.around()
    regions = split(after, frozenset({"in"}), ",")
    if (
        regions
        and not _needed(major(before + among), clue)
        and all(lexicon.lies_within(key, lexicon.entry(region)) for region in regions)
    ):
        return Finding.FULLER
    return None


def _compare_parts(form: Form, pairing: Alignment, clue: Clue) -> Finding | None:
    if _is_other_name(lexicon.entry(form.words), lexicon.entry(pairing.response), pairing):
        return Finding.OTHER_NAME
    offered = split(pairing.response, frozenset({"and", "plus", "with"}), ",;/")
    if len(offered) == 1 and len(major(offered[0])) >= form.needed:
        offered = _cut_by_parts(form, offered[0])
    left = list(form.parts)
    unmatched = 0
    for piece in offered:
        part = next((part for part in left if _gives_part(part, piece, form, clue)), None)
        if part:
            left.remove(part)
        elif _needed(major(piece), clue):
            unmatched += 1
    given = len(form.parts) - len(left)
    if given >= form.needed:
        return Finding.LIST if unmatched else Finding.ALL_PARTS
    absent = [
        part
        for part in left
        if _needed(major(part), clue)
        and not any(word in pairing.found for word in _needed(major(part), clue))
    ]
    if pairing.found and len(form.parts) - len(absent) < form.needed:
        return Finding.MISSING_PART
    return None


def _gives_part(part: Phrase, piece: Phrase, form: Form, clue: Clue) -> bool:
    comparison = compare(Form(part), piece, clue)
    if comparison.accepts or comparison.finding is Finding.AMBIGUOUS:
        return True
    pairing = comparison.pairing
    if pairing.missing or comparison.finding:
        return False
    # A part may gain a first name, or the surname that the key gives once: "Orville & Wilbur Wright".
    before, _, after = pairing.around()
    if part[0].capital and not after and len(before) <= 2 and lexicon.is_given_name(pairing.response[0].text):
        return True
    return all(word.text == form.words[-1].text for word in pairing.extra)


def _cut_by_parts(form: Form, run: Phrase) -> list[Phrase]:
    """Cut a list typed without commas after each word that ends a part."""
    ends = {part[-1].text for part in form.parts}
    cuts = [0, *(at + 1 for at, word in enumerate(run[:-1]) if word.text in ends), len(run)]
    return [run[start:end] for start, end in zip(cuts, cuts[1:], strict=False)]


def _is_other_name(key: str, response: str, pairing: Alignment) -> bool:
    meanings = lexicon.shared(key, response)
    if not meanings:
        return False
    if _numbers(pairing.missing) and not pairing.extra:  # Napoleon is Napoleon I, but which is Edward?
        return not any(sense.is_person and sense not in meanings for sense in lexicon.senses(response))
    if any(sense.proper for sense in meanings) or pairing.found:
        return True
    # Of common words only the chief meanings count: a "ring" is seldom a "gang".
    return meanings[0] == lexicon.senses(key)[0] == lexicon.senses(response)[0] or (
        len(response) <= 4 and meanings[0] == lexicon.senses(response)[0] and key[0] == response[0]
    )


def _is_echo(pairing: Alignment, clue: Clue) -> bool:
    return (
        clue.quotes(major(pairing.response))
        and not clue.quotes(pairing.found + pairing.missing)
        and not (pairing.found and not _needed(pairing.missing, Clue("", "")) and pairing.missing)
    )


def _is_renumbered(pairing: Alignment) -> bool:
    """Whether a number in the key was swapped for another: Henry VIII for Henry VII."""
    return (
        bool(_numbers(pairing.missing) and _numbers(pairing.extra))
        and len(pairing.missing) == len(pairing.extra) == 1
        and not _has_month(pairing.key)
    )


def _is_modified(phrase: Phrase, unpaired: Phrase, clue: Clue) -> bool:
    return any(
        word.text in MODIFIERS
        and word in unpaired
        and following not in unpaired
        and following.text not in MINOR
        and not clue.mentions(word)
        for word, following in zip(phrase, phrase[1:], strict=False)
    )


def _needed(phrase: Phrase, clue: Clue) -> Phrase:
    """The words that say something which neither the clue nor custom supplies."""
    return tuple(
        word
        for word in clue.unsaid(phrase)
        if word.text not in _OPTIONAL | PARTICLES and word.text not in MINOR
    )


def _are_places(regions: list[Phrase]) -> bool:
    return all(any(sense.is_place for sense in lexicon.senses(lexicon.entry(region))) for region in regions)


def _numbers(phrase: Phrase) -> list[float]:
    return [number for word in phrase if (number := value(word.text)) is not None]


def _has_month(phrase: Phrase) -> bool:
    return any(word.text in MONTHS for word in phrase) and any(word.is_number for word in phrase)
