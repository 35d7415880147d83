"""Numerals, number words, ordinals and Roman numerals, read as the same thing."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import groupby

import roman
from text_to_num import alpha2digit

_DECADES = {
    word: f"{tens}0s"
    for tens, word in enumerate(
        ["twenties", "thirties", "forties", "fifties", "sixties", "seventies", "eighties", "nineties"], 2
    )
}
_FRACTIONS = {"half": 2, "halves": 2, "quarter": 4, "quarters": 4} | {
    word: below
    for below, word in enumerate(
        ["thirds", "fourths", "fifths", "sixths", "sevenths", "eighths", "ninths", "tenths"], 3
    )
}
_SCALES = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "trillion": 10**12,
}
_MISSPELLED = {
    "eigth": "eighth",
    "eightth": "eighth",
    "forteen": "fourteen",
    "forteenth": "fourteenth",
    "fourty": "forty",
    "nineth": "ninth",
    "ninteen": "nineteen",
    "ninteenth": "nineteenth",
    "ninty": "ninety",
    "twelth": "twelfth",
    "twelveth": "twelfth",
}
MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_DATES = [
    re.compile(r"\b(?P<month>\d\d?)/(?P<day>\d\d?)/(?P<year>\d{4})\b"),
    re.compile(r"\b(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)\b"),
]
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)$")
_INTEGER = re.compile(r"\d{1,18}")
_DECIMAL = re.compile(r"\d{1,18}(?:\.\d{1,18})?")


def read_numbers(tokens: list[str]) -> list[tuple[int, str]]:
    """The tokens with every number in plain digits, each with the position where it began."""
    read: list[tuple[int, str]] = []
    was_spelled = False
    for start, token, spelled in _in_digits([_MISSPELLED.get(token, token) for token in tokens]):
        last = read[-1][1] if read else ""
        if token in _SCALES and _DECIMAL.fullmatch(last):
            read[-1] = (read[-1][0], _plain(Decimal(last) * _SCALES[token]))
        elif token in _FRACTIONS and _INTEGER.fullmatch(last):
            read[-1] = (read[-1][0], f"{last}/{_FRACTIONS[token]}")
        elif was_spelled and last == "1" and spelled and re.fullmatch(r"(?:[3-9]|10)(?:rd|th)", token):
            read[-1] = (read[-1][0], f"1/{token[:-2]}")
        elif spelled and was_spelled and _is_year(last, token):
            read[-1] = (read[-1][0], last + token)
        else:
            token = _ORDINAL.sub("", str(_SCALES.get(token, token)))
            read.append(
                (start, _plain(Decimal(token)) if "." in token and _DECIMAL.fullmatch(token) else token)
            )
        was_spelled = spelled
        _add_fraction(read)
    return read


def _add_fraction(read: list[tuple[int, str]]) -> None:
    """Make one number of "9 3/4" or "one and a half", if that is what has just been read."""
    if "/" not in read[-1][1] and read[-1][1] != "half":
        return
    tail = " ".join(token for _, token in read[-4:])
    if mixed := re.search(r"(?<!\S)(\d{1,9}) (?:and )?(?:a )?(\S+)$", tail):
        length = len(mixed[0].split())
        total = round(int(mixed[1]) + (value(mixed[2]) or 0), 4)
        read[-length:] = [(read[-length][0], _plain(Decimal(str(total))))]


def spell_dates(text: str) -> str:
    """Name the month in 9/11/2001 and 2001-09-11. The month comes first, unless it can't."""

    def spell(date: re.Match[str]) -> str:
        month, day = int(date["month"]), int(date["day"])
        month, day = (day, month) if month > 12 else (month, day)
        return f"{MONTHS[month - 1]} {day} {date['year']}" if 0 < month <= 12 else date[0]

    for pattern in _DATES:
        text = pattern.sub(spell, text)
    return text


def same_number(one: str, other: str) -> bool:
    """Whether two different tokens have one value: VIII and 8, 80s and 1980s, 1/2 and 0.5."""
    if one.endswith("0s") and other.endswith("0s"):
        return f"19{one}" == other or f"19{other}" == one
    number = value(one)
    return number is not None and number == value(other)


@lru_cache(maxsize=8192)
def value(token: str) -> float | None:
    if _DECIMAL.fullmatch(token):
        return float(token)
    if "/" in token:
        above, below = token.split("/")
        return int(above) / int(below)
    if token == "half":
        return 0.5
    # Alone, C, D and M are far more often letters; so are DC, MD, MIX and the like.
    if re.fullmatch(r"[ivxl]+|[mdc][mdclxvi]{3,}", token):
        try:
            return float(roman.fromRoman(token.upper()))
        except roman.InvalidRomanNumeralError:
            return None
    return None


def _in_digits(tokens: list[str]) -> Iterator[tuple[int, str, bool]]:
    """Yield each token's position, its text with number words in digits, and whether it was spelled."""
    position = 0
    for spelled, group in groupby(range(len(tokens)), lambda index: _continues_number(tokens, index)):
        run = [tokens[index] for index in group]
        if not spelled or (run[0] in _SCALES and len(run) == 1):
            yield from ((position + offset, token, False) for offset, token in enumerate(run))
        else:
            digits = re.sub(r"\boh (\d)\b", r"0\1", alpha2digit(" ".join(run), "en", 0))
            for offset, token in enumerate(digits.split()):
                yield position + min(offset, len(run) - 1), _DECADES.get(token, token), True
        position += len(run)


def _continues_number(tokens: list[str], index: int) -> bool:
    if tokens[index] == "and" and any(token in _FRACTIONS for token in tokens[index + 2 : index + 3]):
        return False
    if tokens[index] in ("and", "point", "oh"):
        return 0 < index < len(tokens) - 1 and all(
            map(_is_number_word, (tokens[index - 1], tokens[index + 1]))
        )
    return _is_number_word(tokens[index])


@lru_cache(maxsize=8192)
def _is_number_word(token: str) -> bool:
    if token in _FRACTIONS or token in ("o", "seconds", "firsts"):
        return False
    return token in _DECADES or (token.isalpha() and alpha2digit(token, "en", 0)[0].isdigit())


def _is_year(century: str, rest: str) -> bool:
    """Nineteen eighty-four is read out as two numbers."""
    return bool(re.fullmatch(r"1\d|20", century) and re.fullmatch(r"\d\ds?", rest))


def _plain(number: Decimal) -> str:
    return f"{number.normalize():f}"
