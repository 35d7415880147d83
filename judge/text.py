"""Text reduced to what matters when answers are compared."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii
from Stemmer import Stemmer

from judge.numbers import read_numbers, spell_dates


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = word_set("a an the")
MINOR = ARTICLES | word_set("of in on at to for by from with and as is are was were be its his her their s")

# "Â " is what is left of a garbled no-break space, once it has been made a plain one.
_SIGNS = {"♭": " flat", "−": "-", "°": " degrees ", "£": "$", "€": "$", "Â ": " "}
_SIGNS |= {fraction: f" {fraction}" for fraction in "¼½¾⅓⅔⅛⅜⅝⅞"}
# Marks that carry meaning are spelled out before the others are dropped.
_MARKS = [
    (re.compile(pattern), spelled)
    for pattern, spelled in [
        (r"['`]", ""),
        (r"&|(?<=\s)\+(?=\s)|(?i: as well as )", " and "),
        (r"\+", " plus "),
        (r"(?<=[A-Za-z])#", " sharp "),
        (r"%", " percent "),
        (r"<=? ?(?=\d)", " under "),
        (r"(?<![a-z])>=? ?(?=\d)", " over "),
        (r"(?<![\w.)\]-])-(?=\d)", " minus "),
        (r"(?<=\d),(?=\d{3}(?!\d))", ""),
        (r"(\$[\d.]+) ?[mM]\b", r"\1 million"),
        (r"(?<=\d) ?bn\b", " billion"),
        (r"(?<![\w.])\.(?=\d)", "0."),
        (r"\b(1\d|20)(\d\d) ?-+ ?(\d\d)\b(?![-/])", r"\1\2-\1\3"),  # 1914-18
        (r"(?:[?!]|(?<=[a-z]{5})\.|\.\.| -+) ", "; "),  # a pause, but not the dot of "Prof. Plum"
        (r"(?i)\bww ?(i{1,2}|[12])\b", r"world war \1"),
    ]
]
_ORDINAL_INITIALS = {"1": "f", "2": "s", "3": "t"}
_DOTTED = re.compile(r"\b(?:[A-Za-z]\.)+[A-Za-z]\b")
_OWNER = re.compile(r"[A-Za-z]{3,}(?='s )")
_TOKEN = re.compile(
    r"(?<![\d/])[1-9]/(?:[2-9]|1[026])(?![\d/])"  # a fraction, where 1989/1990 is two numbers
    r"|\d+(?:\.\d+)?(?:(?:st|nd|rd|th|s)\b)?|[a-z]+|[,;:/|()\[\]\n]",
    re.IGNORECASE,
)


class Word(NamedTuple):
    text: str  # lower-case ASCII; a number is in digits, however it was written
    capital: bool = False
    mark: str = ""  # the comma, slash or bracket before it
    position: int = 0  # tells a repeated word from its twin
    owner: bool = False  # it was written with 's, as in "Kepler's laws"

    @property
    def is_number(self) -> bool:
        return self.text[0].isdigit()


Phrase = tuple[Word, ...]


def fold(text: str) -> str:
    """Transliterate to ASCII. Pictures are dropped: an emoji is not its name."""
    if text.isascii():
        return text
    from ftfy import fix_encoding

    text = fix_encoding(text)
    for sign, spelled in _SIGNS.items():
        text = text.replace(sign, spelled)
    return anyascii("".join(" " if unicodedata.category(char) in ("So", "Cs") else char for char in text))


@lru_cache(maxsize=2048)
def words(text: str) -> Phrase:
    text = spell_dates(_DOTTED.sub(lambda letters: letters[0].replace(".", ""), fold(text)))
    owners = {f"{owner}s" for owner in _OWNER.findall(text)}
    for pattern, spelled in _MARKS:
        text = pattern.sub(spelled, text)
    found: list[Word] = []
    mark = ""
    for token in _TOKEN.findall(text):
        if token[0].isalnum():
            found.append(Word(token.lower(), token[0].isupper(), mark, len(found), token in owners))
            mark = ""
        else:
            mark = token
    return tuple(
        found[start]._replace(text=value) for start, value in read_numbers([word.text for word in found])
    )


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    return str(Stemmer("english", 0).stemWord(word))  # threads may not share a stemmer


def without_article(phrase: Phrase) -> Phrase:
    return phrase[1:] if len(phrase) > 1 and phrase[0].text in ARTICLES else phrase


def spaced(phrase: Phrase) -> str:
    return " ".join(word.text for word in phrase)


def squashed(phrase: Phrase) -> str:
    """A phrase without its spaces, so that Spider-Man is Spiderman. Numbers stay apart."""
    return "".join(f"<{word.text}>" if word.is_number else word.text for word in without_article(phrase))


def initials(phrase: Phrase) -> str:
    """Numbers are in digits by now, but "first-person shooter" is still FPS."""
    return "".join(_ORDINAL_INITIALS.get(word.text, word.text[0]) for word in phrase)


def major(phrase: Phrase) -> Phrase:
    """The words that carry the meaning. The last A of "vitamin A" is one."""
    kept = tuple(
        word for word in phrase if word.text not in MINOR or (word.text == "a" and word is phrase[-1])
    )
    return kept or phrase


def split(phrase: Phrase, at_words: frozenset[str], at_marks: str) -> list[Phrase]:
    """Cut at the given words, which are dropped, and before words that follow the given marks."""
    pieces: list[list[Word]] = [[]]
    for word in phrase:
        if word.text in at_words or (word.mark and word.mark in at_marks):
            pieces.append([])
        if word.text not in at_words:
            pieces[-1].append(word)
    return [tuple(piece) for piece in pieces if piece]


def normalise(text: str) -> str:
    """Drop case, accents, punctuation and a leading article, and write numbers in digits.

    Text with no letter or digit, such as "?" or an emoji, stays as it is.
    """
    return spaced(without_article(words(text))) or text.strip()
