"""Telling a misspelling from a cut-off word, and from another real thing."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist
from string import ascii_lowercase

from rapidfuzz.distance import OSA, Indel, Prefix

from judge import lexicon
from judge.grammar import Part, part_of
from judge.numbers import value
from judge.rules import sounds
from judge.rules.vocabulary import MODIFIERS

# Frequencies on the Zipf scale.
_ATTESTED = 1.3
_CURRENT = 2.0
_FAMILIAR = 2.7

_KEYS = {
    letter: (column + stagger, row)
    for row, (stagger, letters) in enumerate([(0, "qwertyuiop"), (0.25, "asdfghjkl"), (0.75, "zxcvbnm")])
    for column, letter in enumerate(letters)
}


@lru_cache(maxsize=8192)
def is_misspelling(typed: str, word: str, is_name: bool = False) -> bool:
    if min(len(typed), len(word)) < 2 or not (typed + word).isalpha() or value(word):
        return False
    if {typed, word} <= MODIFIERS:
        return False
    likeness = Indel.normalized_similarity(typed, word)
    if lexicon.is_real(typed):
        return likeness >= 0.4 and _is_variant(typed, word, is_name, likeness)
    if word.startswith(typed):
        return sounds.is_silent_after(typed, word) or (
            len(word) > 6 and word in (f"{typed}s", f"{typed}e", f"{typed}te")
        )

    if sounds.sound_alike(typed, word) or (
        likeness >= 0.8 and sounds.borrowed_skeletons(typed) & sounds.borrowed_skeletons(word)
    ):
        # Skeletons ignore vowels, so they need the letters' support unless nobody writes this word.
        is_far = likeness < 0.5 or (len(word) <= 4 and typed[0] != word[0])
        if is_far and (lexicon.zipf(typed) >= _CURRENT or len(sounds.skeleton(typed)) < 3):
            return False
        if not is_name and sounds.are_told_apart(typed, word) and lexicon.zipf(typed) >= _CURRENT:
            return False  # sulfite is a word of its own, though WordNet has only sulfate
        nearer = _rivals_near(typed, word) if OSA.distance(typed, word) > 1 else ()
        return not any(sounds.sound_alike(typed, rival) for rival in nearer)
    return likeness >= 0.6 and _is_slip(typed, word) and not any(_rivals_near(typed, word))


def _is_variant(typed: str, word: str, is_name: bool, likeness: float) -> bool:
    """A real word counts only as the same word: color for colour, or Austin for Austen."""
    if likeness >= 0.75 and lexicon.shared(typed, word):
        return True
    is_stray = not (lexicon.senses(typed) or lexicon.is_listed(typed)) and part_of(word) is not Part.NAME
    if is_stray and lexicon.zipf(word) - lexicon.zipf(typed) > 1.5:  # it is common enough to pass for a word
        return likeness >= 0.8 and sounds.sound_alike(typed, word)
    if not is_name:
        return False
    if len(typed) < 4 and word.endswith(typed) and not sounds.pronunciations(word):
        return False  # the NBA is not the WNBA
    if sounds.are_homophones(typed, word):
        return True
    return likeness >= 0.8 and not lexicon.is_real(word) and sounds.sound_alike(typed, word)


def _is_slip(typed: str, word: str) -> bool:
    """A slip of the finger or of memory. Rougher tries are for the calibrated model."""
    # A misspelling is much rarer than its word. A spelling that isn't is a word of its own.
    edits, frequency = OSA.distance(typed, word), lexicon.zipf(typed)
    if frequency >= max(_CURRENT if edits == 1 else _ATTESTED, lexicon.zipf(word) - edits * 0.5):
        return False
    if len(word) >= 4 and edits <= 2 and sorted(typed) == sorted(word):
        return True
    if edits == 1 and len(word) >= 5 and (_is_mistyped(typed, word) or sounds.share_consonants(typed, word)):
        return True
    # A long word is still itself with one sound astray, if it begins and ends the same.
    is_framed = len(word) >= 9 and typed[:2] == word[:2] and typed[-2:] == word[-2:]
    return is_framed and edits <= 2 and not has_nearer_word(typed, word)


def _is_mistyped(typed: str, word: str) -> bool:
    """Whether the one edit is a key missed, or a neighbouring one struck. Any other letter was meant."""
    at = Prefix.similarity(typed, word)
    if len(typed) < len(word):
        return True
    aimed_at = word[at] if len(typed) == len(word) else word[max(0, at - 1) : at + 1]
    return any(dist(_KEYS[typed[at]], _KEYS[letter]) < 1.3 for letter in aimed_at)


def has_nearer_word(typed: str, word: str) -> bool:
    """Whether this is more likely a try at some other word: "hondda" for Hyundai."""
    return OSA.distance(typed, word) > 1 and any(
        lexicon.zipf(other) >= _FAMILIAR for other in _one_edit_from(typed) if other != typed
    )


def _rivals_near(typed: str, word: str) -> Iterator[str]:
    """Other things of the word's kind that the typed word is one edit from: Iraq, for Irak and Iran."""
    if lexicon.senses(word):
        for other in filter(lexicon.is_listed, _one_edit_from(typed)):
            if lexicon.are_rivals(other, word):
                yield other


def _one_edit_from(word: str) -> Iterator[str]:
    for cut in range(len(word) + 1):
        head, tail = word[:cut], word[cut:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in ascii_lowercase:
            yield head + letter + tail
            yield head + letter + tail[1:]
