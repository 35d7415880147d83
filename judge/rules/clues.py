"""What the clue already says, and so what a response gets no credit or blame for."""

from functools import lru_cache

from judge import lexicon
from judge.text import Phrase, Word, words


class Clue:
    def __init__(self, category: str = "", text: str = "") -> None:
        self.words = tuple(word.text for word in words(text))
        self.vocabulary = frozenset(self.words) | {word.text for word in words(category)}
        self._stems = {stem for word in self.vocabulary for stem in _stems(word)}

    def mentions(self, word: Word) -> bool:
        return not self._stems.isdisjoint(_stems(word.text))

    def mentions_any(self, vocabulary: frozenset[str]) -> bool:
        return not self.vocabulary.isdisjoint(vocabulary)

    def unsaid(self, phrase: Phrase) -> Phrase:
        return tuple(word for word in phrase if not self.mentions(word))

    def quotes(self, phrase: Phrase) -> bool:
        """Whether the clue's own text, category aside, has every word of the phrase."""
        return all(word.text in self.words for word in phrase)


@lru_cache(maxsize=16384)
def _stems(word: str) -> tuple[str, ...]:
    verbs = [
        word[: -len(end)] for end in ("ed", "ing", "d") if word.endswith(end) and len(word) > len(end) + 3
    ]
    return (word, *lexicon.singulars(word), *verbs)
