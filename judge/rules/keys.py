"""Answer keys as editors write them: "(Abraham) Lincoln", "X (or Y)", "X (Y accepted)", "(1 of) X, Y"."""

import re
from functools import lru_cache
from itertools import chain, product
from typing import NamedTuple

from judge import lexicon
from judge.grammar import Part, part_of
from judge.numbers import value
from judge.rules.vocabulary import CLASSES
from judge.text import Phrase, major, split, without_article, words

_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_SOME_OF = re.compile(
    r"\s*\(?(?:any )?(\d|one|two|three|four|five) of(?: the following)?\s*(?:\.*\):?|:)", re.I
)
_REFUSED = re.compile(
    r"(?:(?:do not|don't|never) accept|not|reject|prompt on)\b:?(.+)|(.+) not accepted$", re.I
)
_ALTERNATIVE = re.compile(
    r"(?:or|(?:also )?accept(?:ed|able)?|also|a\.?k\.?a\.?)[\s:]+(.+)"
    r"|(.+?)\s+(?:(?:is|are|also)\s+)*(?:accepted|acceptable|ok|okay)$",
    re.I,
)
_AND = re.compile(r"&|\band\b", re.I)
_MAX_OPTIONAL = 4
_LONGEST_PART = 4  # words; with more, the key is a sentence and not a list


class Form(NamedTuple):
    """One way to give the answer."""

    words: Phrase
    parts: tuple[Phrase, ...] = ()  # the items of a list
    needed: int = 0  # how many of them a response must give


class Key(NamedTuple):
    forms: tuple[Form, ...]
    refused: tuple[str, ...] = ()


@lru_cache(maxsize=4096)
def read_key(text: str) -> Key:
    if some := _SOME_OF.match(text):
        return _choice(text[some.end() :], int(words(some[1])[0].text))

    pieces = _BRACKETS.split(text)
    choices: list[tuple[str, ...]] = []
    alternatives: list[str] = []
    refused: list[str] = []
    for position, piece in enumerate(pieces):
        if position % 2 == 0:
            choices.append((piece,))
            continue
        for note in map(str.strip, piece.split(";")):
            if match := _REFUSED.match(note) if position > 1 or pieces[0] else None:
                refused += _options(match[1] or match[2])
            elif match := _ALTERNATIVE.match(note):
                alternatives += _options(match[1] or match[2])
                alternatives += _in_place(pieces[position - 1], match[1] or match[2], pieces[position + 1])
            else:
                is_spare = sum(len(choice) > 1 for choice in choices) < _MAX_OPTIONAL
                choices.append(("", note) if is_spare else ("",))
                if pieces[0].strip() and not pieces[position + 1].strip() and _renames(pieces[0], note):
                    alternatives.append(note)

    texts = ["".join(choice) for choice in product(*choices)]
    texts += [other for one in texts for other in _shorter(one)] + alternatives
    phrases = dict.fromkeys(filter(None, map(words, texts)))
    return Key(tuple(map(_form, phrases or filter(None, [words(text)]))), tuple(refused))


def _choice(items: str, needed: int) -> Key:
    *others, last = _options(items) or [""]
    if not any(
        map(_AND.search, others)
    ):  # it is part of a name in "Antigua and Barbuda, Trinidad and Tobago"
        others, last = [*others, *_AND.split(last)], ""
    options = [forms for item in (*others, last) if (forms := read_key(item).forms)]
    if needed <= 1:
        return Key(tuple(chain(*options)))
    parts = tuple(max((form.words for form in forms), key=len) for forms in options)
    return Key((Form(words(items), parts, needed),) if options else ())


def _options(text: str) -> list[str]:
    """Cut a list at commas and at "or", except inside brackets."""
    return [option for option in re.split(r"(?i)(?:[,;/]|\bor\b)(?![^(]*\))", text) if option.strip()]


def _in_place(before: str, alternative: str, after: str) -> list[str]:
    """In "the Red (or Scarlet) Knight", the alternative stands for the word before it."""
    return [f"{' '.join(before.split()[:-1])} {alternative} {after}"] if after.strip() else []


def _renames(main: str, note: str) -> bool:
    """Whether a closing bracket holds another name, as in "trachea (windpipe)", or just a qualifier."""
    name, other = without_article(words(main)), without_article(words(note))
    if not name or not other or other[-1].text in CLASSES or other[0].is_number:
        return False
    one, two = lexicon.entry(name), lexicon.entry(other)
    if lexicon.shared(one, two):
        return True
    qualifies = (
        lexicon.is_kind_of(one, two)
        or lexicon.lies_within(one, two)
        or lexicon.is_listed(f"{one} {two}")
        or (name[0].capital and not other[0].capital)
        or (len(name) == len(other) == 1 and lexicon.is_given_name(two))
    )
    return not qualifies


def _shorter(text: str) -> list[str]:
    """Alternatives in the open: "Burma/Myanmar", "soda or pop", and a key less its subtitle or author."""
    if match := re.match(r"(.+?)(?:;\s*or,|\sor:|:\s(?=[a-z]|An? |How )|,\s(?:who|which)\s)", text):
        return [match[1]]
    if match := re.match(r"(.+?):\s(.+)", text):  # a series names no part of itself, unless it is numbered
        is_numbered = any(value(word.text) for word in words(match[1])[-1:])
        return [match[2], match[1]] if is_numbered else [match[2]]
    if re.search(r"\s/\s|[a-z]{3}/[A-Za-z]{3}", text):
        return text.split("/")
    if match := re.fullmatch(r"([A-Z].+) by ((?:[A-Z][\w.']*[ -]?){2,4})", text):
        return [match[1]] if lexicon.is_given_name(words(match[2])[0].text) else []
    sides = text.split(" or ")
    return sides if len(sides) == 2 and _are_alternatives(*sides) else []


def _are_alternatives(one: str, other: str) -> bool:
    """Two names or two synonyms are. "Truth or Dare" is one answer."""
    sides = [major(words(one)), major(words(other))]
    are_names = all(side and all(part_of(word.text) is Part.NAME for word in side) for side in sides)
    return are_names or one.endswith(",") or bool(lexicon.shared(*map(lexicon.entry, sides)))


def _form(phrase: Phrase) -> Form:
    parts = tuple(split(phrase, frozenset({"and"}), ",;"))
    is_series = len(parts) > 2 and not any(word.capital or word.is_number for word in phrase[1:])
    if not (is_series or any(word.text == "and" for word in phrase[1:-1])):
        return Form(phrase)
    return (
        Form(phrase)
        if max((len(major(part)) for part in parts), default=0) > _LONGEST_PART
        else Form(phrase, parts, len(parts))
    )
