"""What tells the answer in other or fewer words from a near miss."""

import re
from itertools import product

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel, JaroWinkler

from judge import lexicon
from judge.features import quantities
from judge.features.words import information
from judge.grammar import PREPOSITIONS, part_of
from judge.kinship import kinship
from judge.rules.alignment import Alignment, Link
from judge.rules.clues import Clue
from judge.rules.comparison import Comparison
from judge.rules.people import is_person
from judge.text import MINOR, Phrase, initials, major, spaced, split, stem

_CLOSEST = 3  # forms of the answer that are looked at
_UNPAIRED = 5  # words on each side that are compared with one another


def describe(comparisons: list[Comparison], clue: Clue) -> dict[str, float]:
    best = comparisons[0].pairing
    missing, extra = map(clue.unsaid, (best.missing, best.extra))
    rows = [
        _meaning(pairing, clue)
        | _letters(pairing, clue)
        | _words(pairing, clue)
        | quantities.describe(pairing)
        for _, pairing, _ in comparisons[:_CLOSEST]
    ]
    return {
        **{name: max(row[name] for row in rows) for name in rows[0]},
        "person": comparisons[0].person,
        "missing": information(missing),
        "missing_words": len(missing),
        "missing_names": sum(word.capital for word in missing),
        "extra": information(extra),
        "extra_rarity": max((information((word,)) for word in extra), default=0),
        "extra_forename": bool(extra) and lexicon.is_given_name(extra[0].text),
        "response_words": len(major(best.response)),
        "response_known": bool(lexicon.senses(best.entries[1])),
        "both_known": all(map(lexicon.senses, best.entries)),
        "key_plain": not any(word.capital or word.is_number for word in best.key),
    }


def describe_overlap(pairing: Alignment, clue: Clue) -> dict[str, float]:
    """Which of the key's words were found. Its core comes before any comma or preposition."""
    found, missing, extra = map(clue.unsaid, (pairing.found, pairing.missing, pairing.extra))
    key = major(pairing.key)
    core = clue.unsaid(major((split(pairing.key, PREPOSITIONS, ",;(:") or [key])[0]))
    is_name = all(word.capital or word.is_number for word in key)
    is_opening = pairing.found == key[: len(pairing.found)]
    return {
        "recall": pairing.recall,
        "found": information(found),
        "found_name": bool(found) and all(word.capital for word in found),
        "found_by_root": Link.ROOT in pairing.links,
        "found_person": not extra and is_person(pairing.response, clue),
        "first_found": key[0] in pairing.found,
        "last_found": key[-1] in pairing.found,
        "rarest_found": max(found + missing or key, key=lambda word: information((word,))) in found,
        "core_found": all(word in found for word in core),
        "core_alone": not extra and found == core,
        "core_missed": not any(word in found for word in core),
        "key_name": is_name,
        "key_term": bool(lexicon.senses(pairing.entries[0])),
        "name_cut_short": is_name and is_opening,
        "title_cut": is_name and any(word.text in MINOR for word in pairing.key[1:]),
        "one_swapped": len(missing) == len(extra) == 1,
        "like_swapped": bool(extra) and _parts(missing) == _parts(extra),
        "asks_year": "year" in clue.vocabulary
        and any(len(word.text) == 4 and word.is_number for word in found),
    }


def _parts(phrase: Phrase) -> list[object]:
    return [part_of(word.text) for word in phrase]


def _meaning(pairing: Alignment, clue: Clue) -> dict[str, float]:
    """What WordNet says of the two sides as wholes."""
    key, response = pairing.entries
    missing, extra = map(clue.unsaid, (pairing.missing, pairing.extra))
    meanings = lexicon.senses(key)
    names = [name for sense in meanings[:2] for name in sense.names]
    key_names = {key, *(word.text for word in pairing.key[-2:] if word.capital)}
    key_gloss, response_gloss = (
        lexicon.gloss(name) or lexicon.gloss(major(side)[-1].text)
        for name, side in ((key, pairing.key), (response, pairing.response))
    )
    typed = {word.text for word in major(pairing.response)}
    return {
        "synonym": bool(lexicon.shared(key, response)),
        "chief_synonym": any(sense in meanings[:1] for sense in lexicon.senses(response)[:2]),
        "holds_synonym": any(typed.issuperset(name.split()) for name in names),
        "within_synonym": bool(extra) and any(typed.issubset(name.split()) for name in names),
        "rival": lexicon.are_rivals(key, response),
        "wider": lexicon.is_kind_of(key, response),
        "around": any(lexicon.lies_within(name, response) for name in key_names),
        "defines_key": _share(extra, key_gloss),
        "defined_by_key": _share(missing, response_gloss),
        "fits_clue": clue.fit(lexicon.gloss(response) - key_gloss),
    }


def _share(phrase: Phrase, stems: frozenset[str]) -> float:
    return sum(stem(word.text) in stems for word in phrase) / (len(phrase) or 1)


def _letters(pairing: Alignment, clue: Clue) -> dict[str, float]:
    key, response = (spaced(clue.unsaid(major(side)) or side) for side in (pairing.key, pairing.response))
    is_worded = not re.search(r"\d", key + response)
    # Any words can have the initials FBI, but it has only one expansion, and WordNet knows that.
    opposites = [(key, pairing.response)] if lexicon.zipf(key) < 4 else []
    if len(response) > 2 or not lexicon.is_given_name(pairing.key[0].text):
        opposites.append((response, pairing.key))
    rest = iter(key)
    is_clipped = " " in key and key[0] == response[0] and len(response) < 0.7 * len(key) and not pairing.found
    return {
        "token_set_ratio": is_worded * fuzz.token_set_ratio(key, response) / 100,
        "same_start": is_worded * JaroWinkler.similarity(key, response) ** 3,
        "initials": any(len(one) > 1 and one == initials(major(other)) for one, other in opposites),
        "clipped": is_worded and is_clipped and all(letter in rest for letter in response),  # Caltech
    }


def _words(pairing: Alignment, clue: Clue) -> dict[str, float]:
    """How near the words that did not pair come to one another."""
    missing, extra = (clue.unsaid(side)[-_UNPAIRED:] for side in (pairing.missing, pairing.extra))
    found = information(clue.unsaid(pairing.found))

    def covered(side: Phrase, others: Phrase) -> float:
        near = sum(
            information((word,)) * max((kinship(word.text, other.text) for other in others), default=0)
            for word in side
        )
        return (found + near) / (found + information(side) or 1)

    pairs = [(one.text, other.text) for one, other in product(missing, extra) if one.text.isalpha()]
    odd = [pair for pair in pairs if not all(map(lexicon.is_real, pair))]
    recall, precision = covered(missing, extra), covered(extra, missing)
    return {
        "soft_recall": recall,
        "soft_precision": precision,
        "soft_both": recall * precision,
        "word_kinship": max((kinship(*pair) for pair in pairs), default=0),
        "word_rival": any(lexicon.are_rivals(*pair) for pair in pairs),
        "word_likeness": max((Indel.normalized_similarity(*pair) for pair in pairs), default=0) ** 2,
        "odd_word_likeness": max((Indel.normalized_similarity(*pair) for pair in odd), default=0) ** 2,
    }
