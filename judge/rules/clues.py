"""What the clue already says, and so what a response gets no credit or blame for."""

from functools import cached_property, lru_cache

from judge import lexicon
from judge.rules.vocabulary import OPTIONAL, PRONOUNS
from judge.text import MINOR, Phrase, Word, words

_SINGLING_OUT = frozenset({"this", "younger", "older", "elder", "youngest", "oldest", "eldest"})
_RELATIVE = frozenset({"brother", "sister", "sibling", "twin"})
_RELATIVES = frozenset({*(f"{word}s" for word in _RELATIVE), "spouses", "cousins", "families"})
_PAIRS = (
    "father and son",
    "father son",
    "husband and wife",
    "mother and daughter",
    "same surname",
    "married couple",
    "married pair",
    "of the two",
)


class Clue:
    def __init__(self, category: str = "", text: str = "") -> None:
        self.words = tuple(word.text for word in words(text))
        self.category = tuple(word.text for word in words(category))
        self.vocabulary = frozenset(self.words + self.category)
        self._stems = {stem for word in self.vocabulary for stem in _stems(word)}

    def mentions(self, word: Word) -> bool:
        return not self._stems.isdisjoint(_stems(word.text))

    def mentions_any(self, vocabulary: frozenset[str]) -> bool:
        return not self.vocabulary.isdisjoint(vocabulary)

    def unsaid(self, phrase: Phrase) -> Phrase:
        return tuple(word for word in phrase if not self.mentions(word))

    def needed(self, phrase: Phrase) -> Phrase:
        """The words that say something which neither the clue nor custom supplies."""
        return tuple(
            word
            for word in self.unsaid(phrase)
            if word.text not in OPTIONAL and (word.text not in MINOR or len(word.text) == 1)
        )

    def quotes(self, phrase: Phrase) -> bool:
        """Whether the clue's own text, category aside, has every word of the phrase."""
        return all(word.text in self.words for word in phrase)

    @cached_property
    def asks_for_person(self) -> bool | None:
        """True for "this Swiss painter" or "he", False for "this film", and None if nothing shows."""
        for at, word in enumerate(self.words):
            if word in ("this", "these", "which") and (files := self._nouns_after(at)):
                return lexicon.PERSON in files
        about = [sense.file for word in self.category[-1:] for sense in lexicon.senses(word)[:1]]
        return self.mentions_any(PRONOUNS) or self.speaks_of_relatives or lexicon.PERSON in about or None

    @cached_property
    def speaks_of_relatives(self) -> bool:
        text = " ".join(self.words)
        return (
            self.mentions_any(_RELATIVES)
            or any(pair in text for pair in _PAIRS)
            or any(
                word in _RELATIVE and not _SINGLING_OUT.isdisjoint(self.words[max(0, at - 2) : at])
                for at, word in enumerate(self.words)
            )
        )

    def _nouns_after(self, at: int) -> list[int]:
        files = []
        for word in self.words[at + 1 : at + 5]:
            if word in MINOR:
                break
            files += [sense.file for sense in lexicon.senses(word)[:2] if not sense.proper]
        return files


@lru_cache(maxsize=16384)
def _stems(word: str) -> tuple[str, ...]:
    verbs = [
        word[: -len(end)] for end in ("ed", "ing", "d") if word.endswith(end) and len(word) > len(end) + 3
    ]
    return (word, *lexicon.singulars(word), *verbs)
