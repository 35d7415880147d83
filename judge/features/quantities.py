"""Whether the numbers and dates on the two sides agree."""

import re

from judge.rules.alignment import Alignment
from judge.rules.vocabulary import MONTHS
from judge.text import Phrase, spaced

_YEAR = re.compile(r"1\d{3}|20\d\d")
_NEAR = 0.03


def describe(pairing: Alignment) -> dict[str, float]:
    missing, extra = (
        [word.text for word in side if word.is_number or word.text in MONTHS]
        for side in (pairing.missing, pairing.extra)
    )
    wanted, given = _amounts(pairing.key), _amounts(pairing.response)
    measures = _amounts(tuple(word for word in pairing.missing if not _YEAR.fullmatch(word.text)))
    return {
        "number_conflict": bool(missing and extra),
        "number_agreement": any(word.is_number for word in pairing.found) and not (missing and extra),
        "number_near": any(0 < abs(one - other) <= _NEAR * one for one in measures for other in given),
        "year_found": any(_YEAR.fullmatch(word.text) for word in pairing.found),
        "year_conflict": all(any(map(_YEAR.fullmatch, side)) for side in (missing, extra)),
        "in_period": bool(wanted or given)
        and (_within(pairing.key, given) or _within(pairing.response, wanted)),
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
