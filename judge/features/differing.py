"""The numbers that the calibrated model sees when the rules are not sure."""

import re

from rapidfuzz import fuzz

from judge import lexicon
from judge.extra_features import describe_extras
from judge.rules.alignment import Alignment
from judge.rules.clues import Clue
from judge.rules.examination import Examination
from judge.rules.vocabulary import MONTHS
from judge.text import Phrase, major, spaced

_CLOSEST = 6  # forms of the answer that are looked at closely


def describe(examination: Examination) -> dict[str, float]:
    comparisons, clue = examination.comparisons, examination.clue
    pairings = [comparison.pairing for comparison in comparisons]
    best = pairings[0]
    return {
        **_overlap(best, clue),
        **_greatest([_likeness(pairing, clue) for pairing in pairings]),
        **_greatest([_meaning(pairing) | _quantities(pairing) for pairing in pairings[:_CLOSEST]]),
        **describe_extras(comparisons[0], clue),
        **_question(clue),
        "person": comparisons[0].person,
        "answers_touched": sum(bool(clue.unsaid(pairing.found)) for pairing in pairings) / len(pairings),
        "answers_agree": _agreement(pairings[:_CLOSEST]),
    }


def _greatest(rows: list[dict[str, float]]) -> dict[str, float]:
    return {name: max(row[name] for row in rows) for name in rows[0]}


def _information(phrase: Phrase) -> float:
    """Rare words tell more."""
    return sum(8 - max(lexicon.zipf(word.text), 2) for word in phrase)


def _overlap(pairing: Alignment, clue: Clue) -> dict[str, float]:
    found, missing, extra = map(clue.unsaid, (pairing.found, pairing.missing, pairing.extra))
    before = clue.unsaid(pairing.around()[0])
    key, response = major(pairing.key), major(pairing.response)
    return {
        "recall": pairing.recall,
        "found": _information(found),
        "missing": _information(missing),
        "extra": _information(extra),
        "missing_words": len(missing),
        "extra_words": len(extra),
        "missing_names": sum(word.capital for word in missing),
        "extra_given_name": bool(before) and lexicon.is_given_name(before[0].text),
        "first_found": key[0] in pairing.found,
        "last_found": key[-1] in pairing.found,
        "found_name": bool(found) and all(word.capital for word in found) and not extra,
        "key_words": len(key),
        "response_words": len(response),
    }


def _likeness(pairing: Alignment, clue: Clue) -> dict[str, float]:
    key, response = (spaced(clue.unsaid(major(side)) or side) for side in (pairing.key, pairing.response))
    found, extra = (_information(clue.unsaid(side)) for side in (pairing.found, pairing.extra))
    worded = not re.search(r"\d", key + response)
    return {
        "token_set_ratio": fuzz.token_set_ratio(key, response) / 100 * worded,
        "weighted_precision": found / (found + extra or 1),
    }


def _meaning(pairing: Alignment) -> dict[str, float]:
    key, response = lexicon.entry(pairing.key), lexicon.entry(pairing.response)
    pairs = [(one.text, other.text) for one in pairing.missing[-3:] for other in pairing.extra[-3:]]
    key_names = {key, *(word.text for word in pairing.key[-2:] if word.capital)}
    return {
        "synonym": bool(lexicon.shared(key, response)),
        "chief_synonym": any(sense in lexicon.senses(key)[:1] for sense in lexicon.senses(response)[:2]),
        "rival": lexicon.are_rivals(key, response),
        "around": any(lexicon.lies_within(name, response) for name in key_names),
        "key_known": bool(lexicon.senses(key)),
        "word_synonym": any(lexicon.shared(*pair) for pair in pairs),
        "word_rival": bool(pairing.found) and any(lexicon.are_rivals(*pair) for pair in pairs),
        "word_stem": any(len(one) > 4 and one[:5] == other[:5] and one.isalpha() for one, other in pairs),
    }


def _quantities(pairing: Alignment) -> dict[str, float]:
    missing, extra = (
        [word.text for word in side if word.is_number or word.text in MONTHS]
        for side in (pairing.missing, pairing.extra)
    )
    found = any(word.is_number for word in pairing.found)
    wanted, given = _amounts(pairing.key), _amounts(pairing.response)
    return {
        "number_conflict": bool(missing and extra),
        "number_agreement": found and not (missing and extra),
        "in_period": _within(pairing.key, given) or _within(pairing.response, wanted),
    }


def _amounts(phrase: Phrase) -> list[float]:
    return [float(word.text) for word in phrase if re.fullmatch(r"\d{1,18}(\.\d+)?", word.text)]


def _within(phrase: Phrase, amounts: list[float]) -> bool:
    """Whether one of the amounts falls in a decade, century or range that the phrase gives."""
    text = spaced(phrase)
    spans = [
        (int(start), int(start) + (99 if start.endswith("00") else 9))
        for start in re.findall(r"\b(\d{3}0)s", text)
    ]
    spans += [(int(nth) * 100 - 100, int(nth) * 100) for nth in re.findall(r"\b(\d\d?) century", text)]
    spans += [
        (int(low), int(high))
        for low, high in re.findall(r"\b(\d{1,9}) (?:to |and )?(\d{1,9})\b", text)
        if len(low) == len(high)
    ]
    return any(low <= amount <= high for low, high in spans for amount in amounts)


def _question(clue: Clue) -> dict[str, float]:
    return {
        "asks_place": "where" in clue.vocabulary,
        "asks_several": clue.mentions_any(frozenset({"are", "were", "example", "examples", "list", "types"})),
    }


def _agreement(pairings: list[Alignment]) -> float:
    """High when the answers are wordings of one thing, low when the clue has many right answers."""
    first = spaced(pairings[0].key)
    return min(fuzz.token_set_ratio(first, spaced(pairing.key)) for pairing in pairings) / 100
