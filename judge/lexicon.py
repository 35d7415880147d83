"""What the judge knows of the world: WordNet's nouns, word frequencies and given names."""

import json
import lzma
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from nicknames import NickNamer

from judge.text import Phrase, spaced, without_article

TABLE = Path(__file__).parent / "data" / "wordnet.json.xz"

# WordNet's lexicographer files.
PERSON = 18
_REGION = 15
_PLACES = (_REGION, 17)

# On the Zipf scale. The commonest misspellings ("definately", "seperate") stay just below it.
_COMMON = 3.0
_PLURALS = [("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man")]


class Sense(NamedTuple):
    """One thing or concept, with every name that it goes by."""

    id: int
    file: int
    names: tuple[str, ...]
    kinds: tuple[int, ...]  # what it is a kind or an instance of
    within: tuple[int, ...]  # what it is a part of
    proper: bool  # a single named thing
    origin: str
    born: int | None
    gloss: frozenset[str]  # the stems of its definition's telling words

    @property
    def is_person(self) -> bool:
        return self.proper and self.file == PERSON

    @property
    def is_place(self) -> bool:
        return self.proper and self.file in _PLACES


@dataclass(frozen=True, slots=True)
class Table:
    senses: list[str]
    index: dict[str, str]
    roots: dict[str, str]
    singulars: dict[str, str]
    infinitives: dict[str, str]
    parts: dict[str, str]  # a word's usual part of speech, unless that is a common noun
    qualities: dict[str, str]  # the senses of verbs, adjectives and adverbs


@cache
def table() -> Table:
    return Table(**json.loads(lzma.decompress(TABLE.read_bytes())))


@cache
def _frequencies() -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict("en", "best")


@cache
def _nicknames() -> NickNamer:
    return NickNamer()


@cache
def _given_names() -> frozenset[str]:
    """The nickname list's names, and those that WordNet's people bear."""
    people = (_parse(index) for index, row in enumerate(table().senses) if row.startswith(f"{PERSON}|"))
    borne = {
        first
        for person in people
        if person.born
        for first, *rest in map(str.split, person.names)
        if rest and not is_common_noun(first)
    }
    return frozenset({*borne, *_nicknames().nickname_lookup, *_nicknames().canonical_lookup})


def load() -> None:
    _frequencies()
    _given_names()


def entry(phrase: Phrase) -> str:
    """How a phrase is listed here."""
    return spaced(without_article(phrase))


def _parse(index: int) -> Sense:
    file, names, kinds, classes, within, life, gloss = table().senses[index].split("|")
    origin, _, born = life.partition(",")
    return Sense(
        index,
        int(file),
        tuple(names.split(",")),
        tuple(map(int, f"{kinds} {classes}".split())),
        tuple(map(int, within.split())),
        bool(classes),
        origin,
        int(born) if born else None,
        frozenset(gloss.split()),
    )


sense = lru_cache(maxsize=16384)(_parse)


@lru_cache(maxsize=16384)
def senses(name: str) -> tuple[Sense, ...]:
    """What a name can mean, commonest first. A plural is looked up by its singular."""
    index = table().index
    listed = index.get(name) or next((index[one] for one in singulars(name) if one in index), "")
    return tuple(sense(int(number)) for number in listed.split())


def singulars(word: str) -> list[str]:
    """What a word could be the plural of."""
    found = [
        word[: -len(end)] + new for end, new in _PLURALS if word.endswith(end) and len(word) > len(end) + 1
    ]
    return table().singulars.get(word, "").split() + found


def roots(word: str) -> list[str]:
    """The nouns that a word derives from, or that derive from it."""
    return table().roots.get(word, "").split()


def zipf(word: str) -> float:
    """How common a word is, from 0 (never seen) to about 8 ("the")."""
    return math.log10(_frequencies().get(word, 1e-9)) + 9


def is_listed(name: str) -> bool:
    return name in table().index or name in table().roots


def is_real(word: str) -> bool:
    """Whether someone who wrote this probably meant it, as opposed to mistyping something else."""
    frequency = zipf(word)
    return (
        frequency >= _COMMON
        or (frequency >= 1.5 and is_listed(word))
        or (frequency >= 2.3 and any(map(is_listed, singulars(word))))
    )


def is_common_noun(word: str) -> bool:
    return any(not sense.proper for sense in senses(word)[:1])


def is_place(name: str) -> bool:
    return any(sense.is_place for sense in senses(name))


def is_region(name: str) -> bool:
    """A country, a state or a city, as opposed to a river or a mountain."""
    return any(sense.proper and sense.file == _REGION for sense in senses(name)[:2])


def is_proper(name: str) -> bool:
    """Whether the name's chief meaning is a single named thing."""
    return any(sense.proper for sense in senses(name)[:1])


def is_name(word: str) -> bool:
    """Whether a word is more likely a name than anything else."""
    return is_proper(word) or not (senses(word) or is_listed(word))


def is_given_name(word: str) -> bool:
    return word in _given_names()


def is_nickname(one: str, other: str) -> bool:
    return _is_short_for(one, other) or _is_short_for(other, one)


def _is_short_for(nickname: str, name: str) -> bool:
    """The list has Bobby for Roger. With another initial, a nickname stands only for its commonest name."""
    names = _nicknames().canonicals_of(nickname)
    return name in names and (
        nickname in name or name[0] == nickname[0] or name == max(sorted(names), key=zipf)
    )


@lru_cache(maxsize=8192)
def ancestors(name: str, *, parts: bool = False) -> frozenset[int]:
    """Everything that a name is a kind of or, with `parts`, lies within."""
    return above(senses(name), parts=parts)


def above(frontier: Sequence[Sense], *, parts: bool) -> frozenset[int]:
    found: set[int] = set()
    while frontier:
        higher = {index for one in frontier for index in (one.within if parts else one.kinds)} - found
        found |= higher
        frontier = [sense(index) for index in higher]
    return frozenset(found)


def shared(one: str, other: str) -> list[Sense]:
    """The things that both names can mean."""
    return [meaning for meaning in senses(one) if meaning in senses(other)]


def gloss(name: str) -> frozenset[str]:
    """The stems that define a name's chief meanings."""
    return frozenset().union(*(meaning.gloss for meaning in senses(name)[:3]))


def closeness(one: str, other: str) -> float:
    """How much of their classes two things share, from 0 to 1."""
    classes, others = ancestors(one), ancestors(other)
    return len(classes & others) / (len(classes | others) or 1)


def is_kind_of(name: str, kind: str) -> bool:
    return any(meaning.id in ancestors(name) for meaning in senses(kind))


def lies_within(name: str, whole: str) -> bool:
    return any(meaning.id in ancestors(name, parts=True) for meaning in senses(whole))


def are_rivals(one: str, other: str) -> bool:
    """Whether two names are different things of one kind, as Mars and Venus are."""
    return not shared(one, other) and not _kinds(one).isdisjoint(_kinds(other))


@lru_cache(maxsize=8192)
def _kinds(name: str) -> frozenset[int]:
    """Named things are classed finely, so narrow classes give way: a Scandinavian country is a country."""
    meanings = senses(name)[:4]
    found = {kind for meaning in meanings for kind in meaning.kinds}
    narrow = [sense(kind) for meaning in meanings if meaning.proper for kind in meaning.kinds]
    while narrow:
        wider = {kind for one in narrow for kind in one.kinds} - found
        found |= wider
        narrow = [one for one in map(sense, wider) if one.file in _PLACES and " " in one.names[0]]
    return frozenset(found)
