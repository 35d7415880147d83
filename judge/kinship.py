"""How near two words are in meaning."""

from functools import lru_cache

from rapidfuzz.distance import Prefix

from judge import lexicon
from judge.grammar import infinitive
from judge.text import stem

_BROAD = 5.0  # on the Zipf scale; a class this common says little about its members


@lru_cache(maxsize=16384)
def kinship(one: str, other: str) -> float:
    """1 for forms of one word, less for synonyms and relatives, and 0 for strangers."""
    if not (one + other).isalpha():
        return 0
    if stem(one) == stem(other) or infinitive(one) == infinitive(other):
        return 1
    if lexicon.shared(one, other) or not _qualities(one).isdisjoint(_qualities(other)):
        return 0.8
    if Prefix.similarity(one, other) >= max(5, 0.6 * min(len(one), len(other))):
        return 0.7
    if not _family(one).isdisjoint(_family(other)):
        return 0.5
    pairs = ((one, other), (other, one))
    return 0.4 * any(lexicon.zipf(kind) < _BROAD and lexicon.is_kind_of(name, kind) for name, kind in pairs)


def _qualities(word: str) -> set[str]:
    listed = lexicon.table().qualities
    return {*listed.get(word, "").split(), *listed.get(infinitive(word), "").split()}


@lru_cache(maxsize=8192)
def _family(word: str) -> frozenset[int]:
    """The chief senses of a word and of the nouns that it derives from."""
    nouns = {word, *lexicon.roots(word), *lexicon.roots(infinitive(word))}
    return frozenset(sense.id for noun in nouns for sense in lexicon.senses(noun)[:2])
