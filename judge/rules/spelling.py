"""Telling a misspelling from a cut-off word, and from another real thing."""

from collections.abc import Iterator
from functools import lru_cache
from string import ascii_lowercase

from rapidfuzz.distance import OSA, Indel

from judge import lexicon
from judge.rules import sounds


@lru_cache(maxsize=8192)
def is_misspelling(typed: str, word: str, is_name: bool) -> bool:
    likeness = Indel.normalized_similarity(typed, word)
    if likeness < 0.3 or min(len(typed), len(word)) < 2 or not (typed + word).isalpha():
        return False
    if likeness >= 0.7 and lexicon.shared(typed, word):  # colour, color
        return True
    if _is_meant(typed, word):
        return is_name and _is_namesake(typed, word)
    kept_sound = sounds.sound_alike(typed, word)
    if word.startswith(typed):
        return kept_sound
    if not (kept_sound or _is_slip(typed, word, likeness)):
        return False
    return not any(
        lexicon.is_listed(other)
        and other != word
        and lexicon.are_rivals(other, word)
        and (not kept_sound or (sounds.sound_alike(typed, other) and OSA.distance(typed, word) > 1))
        for other in _one_edit_from(typed)
    )


def is_cut_off(typed: str, word: str) -> bool:
    return typed != word and word.startswith(typed)


def _is_meant(typed: str, word: str) -> bool:
    """A misspelling is much rarer than its word, so a spelling that isn't is a word of its own."""
    if lexicon.is_real(typed):
        return True
    rivals_in_use = lexicon.zipf(typed) >= max(2.0, lexicon.zipf(word) - 0.3)
    return rivals_in_use and not sounds.sound_alike(typed, word)


def _is_namesake(typed: str, name: str) -> bool:
    """A real word that only respells a name (Austin for Austen), and names nothing of its sort."""
    sorts = {sense.file for sense in lexicon.senses(name)[:1] if sense.proper}
    if any(sense.proper and sense.file in sorts for sense in lexicon.senses(typed)):
        return False
    return sounds.are_homophones(typed, name)


def _is_slip(typed: str, word: str, likeness: float) -> bool:
    """A slip of the finger, or a spelling that is nearly right to the ear. Longer words allow more."""
    edits = OSA.distance(typed, word)
    if edits == 1:
        return len(word) >= 5 or (len(word) == 4 and sorted(typed) == sorted(word))
    if likeness >= 0.65 and len(word) >= 5 and sounds.share_consonants(typed, word):
        return True
    heard = min(
        OSA.distance(one, other) for one in sounds.skeletons(typed) for other in sounds.skeletons(word)
    )
    return (heard <= 1 and len(word) >= 7 and likeness >= 0.66) or (heard <= 2 and edits <= len(word) // 5)


def _one_edit_from(word: str) -> Iterator[str]:
    for cut in range(len(word) + 1):
        head, tail = word[:cut], word[cut:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in ascii_lowercase:
            yield head + letter + tail
            yield head + letter + tail[1:]
