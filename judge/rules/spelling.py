"""Telling a misspelling from a cut-off word, and from another real thing."""

from collections.abc import Iterator
from functools import lru_cache
from string import ascii_lowercase

from rapidfuzz.distance import OSA, Indel

from judge import lexicon
from judge.numbers import value
from judge.rules import sounds

# Frequencies on the Zipf scale.
_ATTESTED = 1.3
_CURRENT = 2.0


@lru_cache(maxsize=8192)
def is_misspelling(typed: str, word: str, is_name: bool = False) -> bool:
    if min(len(typed), len(word)) < 2 or not (typed + word).isalpha() or value(word):
        return False
    likeness = Indel.normalized_similarity(typed, word)
    if lexicon.is_real(typed):
        return likeness >= 0.4 and _is_variant(typed, word, is_name, likeness)
    if word.startswith(typed):
        return sounds.is_silent_after(typed, word) or (len(word) > 6 and word == f"{typed}s")

    if sounds.sound_alike(typed, word):
        # Skeletons ignore vowels, so they need the letters' support unless nobody writes this word.
        is_far = likeness < 0.5 or (len(word) <= 4 and typed[0] != word[0])
        if is_far and (lexicon.zipf(typed) >= _CURRENT or len(sounds.skeleton(typed)) < 3):
            return False
        if not is_name and sounds.are_told_apart(typed, word) and lexicon.zipf(typed) >= _CURRENT:
            return False  # sulfite is a word of its own, though WordNet has only sulfate
        nearer = _rivals_near(typed, word) if OSA.distance(typed, word) > 1 else ()
        return not any(sounds.sound_alike(typed, rival) for rival in nearer)
    return likeness >= 0.6 and _is_slip(typed, word, likeness) and not any(_rivals_near(typed, word))


def _is_variant(typed: str, word: str, is_name: bool, likeness: float) -> bool:
    """A real word counts only as the same word: color for colour, or Austin for Austen."""
    if likeness >= 0.75 and lexicon.shared(typed, word):
        return True
    if not is_name:
        return False
    if sounds.are_homophones(typed, word):
        return True
    return likeness >= 0.8 and not lexicon.is_real(word) and sounds.sound_alike(typed, word)


def _is_slip(typed: str, word: str, likeness: float) -> bool:
    """A slip of the finger, or a spelling that is nearly right to the ear. Longer words allow more."""
    # A misspelling is much rarer than its word. A spelling that isn't is a word of its own.
    edits, frequency = OSA.distance(typed, word), lexicon.zipf(typed)
    if frequency >= max(_CURRENT if edits == 1 else _ATTESTED, lexicon.zipf(word) - edits * 0.5):
        return False
    if len(word) >= 4 and edits <= 2 and sorted(typed) == sorted(word):
        return True
    if edits == 1:
        return len(word) >= 5
    if len(word) >= 5 and sounds.share_consonants(typed, word):
        return True
    if sounds.skeleton(typed)[:1] != sounds.skeleton(word)[:1] and edits > len(word) // 5:
        return False
    heard = min(
        OSA.distance(one, other) for one in sounds.skeletons(typed) for other in sounds.skeletons(word)
    )
    return (heard <= 1 and len(word) >= 7) or (heard <= 2 and edits <= len(word) // 4 and likeness >= 0.75)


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
