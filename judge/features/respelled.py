"""What tells a spelling by ear from a garbled word, or from a try at some other answer."""

import re
from itertools import product

from rapidfuzz.distance import OSA, Indel, Postfix, Prefix

from judge import lexicon
from judge.rules import sounds
from judge.rules.clues import Clue
from judge.rules.comparison import Comparison
from judge.rules.spelling import has_nearer_word
from judge.text import Phrase, stem

_CLOSEST = 3  # forms of the answer that are looked at
_AUDIBLE = 0.55  # below this likeness, the response is no try at the answer
_UNVOICED = str.maketrans("bdgvj", "ptkfS", "a")
_BY_EAR = re.compile(r"ah|uh|oh|oo|ee|ay|ai|zh|k|w")


def describe(comparisons: list[Comparison], clue: Clue) -> dict[str, float]:
    """Nothing, unless the words that did not pair look like a try at spelling the key's."""
    for _, pairing, _ in comparisons[:_CLOSEST]:
        missing, extra = (
            [word.text for word in clue.unsaid(side)] for side in (pairing.missing, pairing.extra)
        )
        wanted, typed = "".join(missing), "".join(extra)
        is_try = wanted and typed and (wanted + typed).isalpha() and not _is_word(extra, pairing.missing)
        if is_try and len(missing + extra) <= 6 and len(wanted) < 2 * len(typed) < 4 * len(wanted):
            features = _sounds(missing, extra)
            is_audible = features["consonant_edits"] <= max(1, features["consonants"] / 3)
            if is_audible and features["sound"] >= _AUDIBLE:
                return features | _letters(wanted, typed) | {"rest_found": bool(pairing.found)}
    return {}


def _is_word(extra: list[str], missing: Phrase) -> bool:
    """Whether these are words of their own: real ones, another form of the key's, or sulfite for sulfate."""
    if all(map(lexicon.is_real, extra)):
        return True
    typed, wanted = extra[-1], missing[-1]
    is_other_term = (
        not wanted.capital and sounds.are_told_apart(typed, wanted.text) and lexicon.zipf(typed) > 2
    )
    return is_other_term or (lexicon.zipf(typed) > 1 and stem(typed) == stem(wanted.text))


def _sounds(missing: list[str], extra: list[str]) -> dict[str, float]:
    said = "".join(map(sounds.skeleton, extra))
    readings = {"".join(parts) for parts in product(*map(sounds.borrowed_skeletons, missing[:3]))}
    nearest = min(sorted(readings), key=lambda reading: OSA.normalized_distance(reading, said))
    consonants = said.translate(_UNVOICED)
    consonant_edits = min(OSA.distance(reading.translate(_UNVOICED), consonants) for reading in readings)
    return {
        "sound": OSA.normalized_similarity(nearest, said),
        "same_sound": nearest == said,
        "sound_edits": OSA.distance(nearest, said),
        "same_consonants": not consonant_edits,
        "consonant_edits": consonant_edits,
        "consonants": len(consonants),
        "syllable_gap": abs(nearest.count("a") - said.count("a")),
        "same_first_sound": nearest[:1] == said[:1],
        "pronunciation_known": all(map(sounds.pronunciations, missing)),
    }


def _letters(wanted: str, typed: str) -> dict[str, float]:
    return {
        "likeness": Indel.normalized_similarity(wanted, typed),
        "edits": OSA.distance(wanted, typed),
        "shortfall": max(0, len(wanted) - len(typed)),
        "same_start": Prefix.normalized_similarity(wanted, typed),
        "same_end": Postfix.normalized_similarity(wanted, typed),
        "by_ear": max(0, len(_BY_EAR.findall(typed)) - len(_BY_EAR.findall(wanted))),
        "frequency": lexicon.zipf(typed),
        "listed": lexicon.is_listed(typed),
        "letters": len(wanted),
        "nearer_word": has_nearer_word(typed, wanted),
    }
