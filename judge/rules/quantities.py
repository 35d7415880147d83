"""The rules for numbers, units and dates."""

from itertools import pairwise

from judge import lexicon
from judge.grammar import Part, part_of
from judge.numbers import value
from judge.rules.alignment import Alignment
from judge.rules.clues import Clue
from judge.rules.vocabulary import ERAS, FACTORS, MONTHS
from judge.text import Phrase, Word


def conflict(pairing: Alignment) -> bool:
    """Whether the rest agrees, but a number, a unit or an era does not."""
    return _is_renumbered(pairing) or _is_other_era(pairing) or _is_other_unit(pairing)


def are_strangers(pairing: Alignment) -> bool:
    """Whether a whole number meets other whole numbers, none of which could be its rounding."""
    texts = [word.text for word in pairing.key + pairing.response]
    if len(pairing.key) > 1 or not all(map(str.isdigit, texts)):
        return False
    return len(texts[0]) <= 4 or all(len(text) != len(texts[0]) for text in texts[1:])


def _is_renumbered(pairing: Alignment) -> bool:
    """Whether a number in the key was swapped for another: Henry VIII for Henry VII."""
    return (
        len(numbers(pairing.missing)) == len(numbers(pairing.extra)) == len(numbers(pairing.key)) == 1
        and all(number % 1 == 0 for number in numbers(pairing.missing + pairing.extra))
        and len(pairing.missing) == 1
        and not is_date(pairing.key)
    )


def _is_other_unit(pairing: Alignment) -> bool:
    """400 miles for 400 metres."""
    if (
        not all(word.is_number for word in pairing.found)
        or not len(pairing.missing) == len(pairing.extra) == 1
    ):
        return False
    one, other = pairing.missing[0].text, pairing.extra[0].text
    return _is_unit(one) and _is_unit(other) and not lexicon.shared(one, other)


def _is_unit(word: str) -> bool:
    return len(word) > 2 and lexicon.is_kind_of(word, "unit of measurement")


def _is_other_era(pairing: Alignment) -> bool:
    """44 AD for 44 BC. One era's two names have been paired by now."""
    return all(any(word.text in ERAS for word in side) for side in (pairing.missing, pairing.extra))


def is_counted(after: Phrase, clue: Clue) -> bool:
    """Whether the words after a number only say what it counts: 26 miles, 52 playing cards."""
    counted = after[-1].text if after else ""
    if _is_unit(counted) and not clue.mentions(after[-1]) and any(map(_is_unit, clue.words)):
        return False  # the clue may have asked for another
    if not any(map(lexicon.is_listed, lexicon.singulars(counted))):
        return False
    return len(after) <= 2 and all(
        not word.mark and word.text not in FACTORS and part_of(word.text) in (Part.NOUN, Part.ADJECTIVE)
        for word in after
    )


def is_sequel(pairing: Alignment, clue: Clue) -> bool:
    """Rocky IV is not Rocky. A monarch's number only adds detail."""
    extra = clue.unsaid(pairing.extra)
    if extra != pairing.response[-1:] or extra[0].mark or numbers(pairing.key) or is_date(pairing.response):
        return False
    return pairing.key[-1].capital and not clue.asks_for_person and 1 < (value(extra[0].text) or 0) < 10


def lacks_the_day(pairing: Alignment, clue: Clue) -> bool:
    """Whether a clue that asks for a date gets only its year or its month."""
    has_day = any(word.is_number and len(word.text) < 3 for word in pairing.missing)
    return has_day and is_date(pairing.key) and "date" in clue.vocabulary


def numbering(phrase: Phrase) -> list[Word]:
    """The "No." of "Symphony No. 9"."""
    return [word for word, following in pairwise(phrase) if word.text == "no" and following.is_number]


def is_date(phrase: Phrase) -> bool:
    return any(word.text in MONTHS for word in phrase) and any(word.is_number for word in phrase)


def numbers(phrase: Phrase) -> list[float]:
    return [number for word in phrase if (number := value(word.text)) is not None]
