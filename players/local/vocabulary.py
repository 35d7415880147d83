"""The model's tokens as text, sorted so that those which start a given way are one slice."""

import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

END = "\n"
_UNSPOKEN = dict.fromkeys('",*“”')
_ENDINGS = dict.fromkeys("?!;", END)


class Folding(Enum):
    """Which differences between a token and an option to overlook."""

    EXACT = ("exact", dict.fromkeys(".,", END) | _ENDINGS)
    CASELESS = ("caseless", _UNSPOKEN | _ENDINGS | {"’": "'"})
    # For options that have no way to write punctuation.
    LETTERS = ("letters", _UNSPOKEN | _ENDINGS | dict.fromkeys("'’.") | {"-": " "})

    def __init__(self, label: str, replacements: dict[str, str | None]) -> None:
        self._ignores_case = label != "exact"
        self._table = str.maketrans(replacements)

    def fold(self, text: str) -> str:
        if self._ignores_case:
            text = text.lower()
            if not text.isascii():
                text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
        return text.translate(self._table)


class Vocabulary:
    def __init__(self, texts: Sequence[str], folding: Folding) -> None:
        folded = [folding.fold(text) for text in texts]
        order = sorted(range(len(folded)), key=folded.__getitem__)
        self._sorted = [folded[token] for token in order]
        self._tokens = np.array(order)
        self.spelled: dict[str, list[int]] = {}
        for token, text in enumerate(folded):
            self.spelled.setdefault(text, []).append(token)
        self.starting = lru_cache(maxsize=20_000)(self._starting)

    def _starting(self, prefix: str) -> NDArray[np.intp]:
        first = bisect_left(self._sorted, prefix)
        return self._tokens[first : bisect_left(self._sorted, prefix + "\U0010ffff", first)]
