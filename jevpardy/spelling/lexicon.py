"""General English words by prefix, from wordfreq. It knows nothing of the clue bank."""

import asyncio
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from heapq import nsmallest
from itertools import accumulate, islice, product
from string import digits

SIZE = 100_000
# Answers are names and nouns, which are rarer than running text suggests, so frequencies are flattened.
FLATTENING = 0.5
WORD = re.compile(r"[a-z]+(?:'[a-z]+)?")
# Sorts after every character that a word can hold.
BEYOND = "~"


class Lexicon:
    def __init__(self, frequencies: Mapping[str, float]) -> None:
        self._words = sorted(frequencies)
        self._weights = [frequencies[word] ** FLATTENING for word in self._words]
        self._totals = [0.0, *accumulate(self._weights)]
        self._ranked: dict[str, list[str]] = {}
        heads: defaultdict[str, float] = defaultdict(float)
        for word, frequency in frequencies.items():
            self._ranked.setdefault(word[0], []).append(word)
            heads[f"{word} "[:2]] += frequency**FLATTENING
        self.heads = sorted(heads, key=lambda head: -heads[head])

    def commonest(self, prefix: str, count: int) -> list[str]:
        """Words that start with `prefix`, commonest first. For digits: numbers, shortest first."""
        if prefix.isdigit():
            tails = ("".join(tail) for length in range(4) for tail in product(digits, repeat=length))
            return [prefix + tail for tail in islice(tails, count)]
        if len(prefix) == 1:
            return self._ranked.get(prefix, [])[:count]
        places = nsmallest(count, range(*self._span(prefix)), key=lambda place: -self._weights[place])
        return [self._words[place] for place in places]

    def next_characters(self, prefix: str) -> dict[str, float]:
        """How likely each character is to follow. A space stands for the end of the word."""
        start, end = self._span(prefix)
        total = self._totals[end] - self._totals[start]
        shares = {}
        while start < end:
            character = self._words[start][len(prefix) : len(prefix) + 1]
            after = self._span(prefix + character)[1] if character else start + 1
            shares[character or " "] = (self._totals[after] - self._totals[start]) / total
            start = after
        return shares

    def _span(self, prefix: str) -> tuple[int, int]:
        return bisect_left(self._words, prefix), bisect_left(self._words, prefix + BEYOND)


@cache
def warm_up() -> Lexicon:
    """Reads the lexicon. It blocks for a moment, once, so call it off the event loop."""
    import wordfreq

    ranked = (
        (word, wordfreq.cB_to_freq(-band))
        for band, words in enumerate(wordfreq.get_frequency_list("en"))
        for word in words
        if WORD.fullmatch(word)
    )
    return Lexicon(dict(islice(ranked, SIZE)))


async def english() -> Lexicon:
    return warm_up() if warm_up.cache_info().currsize else await asyncio.to_thread(warm_up)
