"""What the clue already says, and so what a response gets no credit or blame for."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import takewhile
from math import fsum

from judge import lexicon
from judge.grammar import PREPOSITIONS, Part, infinitive, part_of
from judge.lexicon import Sense
from judge.rules.families import picks_a_relative
from judge.rules.vocabulary import OPTIONAL, PRONOUNS
from judge.text import ARTICLES, MINOR, Phrase, Word, stem, words

_DECISIVE = 1.2  # how much better one definition must fit than another; a word like "Oregon" is enough


class Clue:
    def __init__(self, category: str = "", text: str = "") -> None:
        self._text = words(text)
        self.words = tuple(word.text for word in self._text)
        self._quoted = {*self.words, *(word.text[:-1] for word in self._text if word.owner)}
        self.category = tuple(word.text for word in words(category))
        self.vocabulary = frozenset(self.words + self.category)
        self._forms = {form for word in self.vocabulary for form in _forms(word)}

    def mentions(self, word: Word) -> bool:
        return not self._forms.isdisjoint(_forms(word.text))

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

    def offers_beside(self, answer: set[str]) -> set[str]:
        """The other words of a choice like "Mars or Venus", when the answer is one of them."""
        said = [word for word in self.words if word not in ARTICLES]
        joiners = ("or", "and") if said[:1] in (["of"], ["between"]) else ("or",)
        choices = [{*said[at - 1 : at + 2]} for at, word in enumerate(said) if at and word in joiners]
        return {word for choice in choices if choice & answer for word in choice} - answer - {*joiners}

    def quotes(self, phrase: Phrase) -> bool:
        """Whether the clue's own text, category aside, has every word of the phrase."""
        return all(not self._quoted.isdisjoint((word.text, word.text.removesuffix("s"))) for word in phrase)

    @cached_property
    def _rarities(self) -> dict[str, float]:
        return {stem(word): max(0, 6 - max(lexicon.zipf(word), 3)) for word in sorted(self.vocabulary)}

    def fit(self, gloss: frozenset[str]) -> float:
        """How much a definition has in common with the clue."""
        return fsum(self._rarities[one] for one in self._rarities.keys() & gloss)

    def means_another(self, name: str, named: Sequence[Sense]) -> bool:
        """Whether the clue describes another bearer of the name, of the same sort as these."""
        bearers = [sense for sense in lexicon.senses(name) if sense.proper and sense.file == named[0].file]
        best = max((self.fit(sense.gloss) for sense in bearers), default=0)
        return all(best - self.fit(sense.gloss) >= _DECISIVE for sense in named)

    @cached_property
    def asks_for_person(self) -> bool | None:
        """True for "this Swiss painter" or "he", False for "this film", and None if nothing shows."""
        for at, word in enumerate(self.words):
            if word in ("this", "these", "which") and (files := self._nouns_after(at)):
                return lexicon.PERSON in files
        # A clue like "Kenya's first president" is about its last word, or the last before a preposition.
        subject = list(takewhile(lambda word: word not in PREPOSITIONS, self.words))
        topics = [*self.category[-1:], *(subject[-1:] if len(subject) < 5 else ())]
        about = [sense.file for word in topics for sense in lexicon.senses(word)[:1] if not sense.proper]
        return self.mentions_any(PRONOUNS) or self.speaks_of_relatives or lexicon.PERSON in about or None

    @cached_property
    def speaks_of_relatives(self) -> bool:
        return picks_a_relative(self._text)

    def _nouns_after(self, at: int) -> list[int]:
        files = []
        for word in self.words[at + 1 : at + 5]:
            if word in MINOR or word == "1":  # "this one" says nothing
                break
            files += [sense.file for sense in lexicon.senses(word)[:2] if not sense.proper]
        return files


@lru_cache(maxsize=16384)
def _forms(word: str) -> tuple[str, ...]:
    verbs = [
        word[: -len(end)] for end in ("ed", "ing", "d") if word.endswith(end) and len(word) > len(end) + 3
    ]
    return (word, *lexicon.singulars(word), *verbs, infinitive(word) if part_of(word) is Part.VERB else word)
