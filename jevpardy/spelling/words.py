"""A beam search over phrases of whole words, ending with a verdict among the finished ones.

Each phrase in the beam is asked for its next letter. One that ends inside a word is also shown the
lexicon's words that start that way. So a common word is picked after one letter and a rare one after
two or three, and a number or a name that no lexicon holds is still spelled out.
"""

import random
from collections.abc import AsyncIterator, Iterator, Mapping
from dataclasses import dataclass
from string import ascii_lowercase, digits

from jevpardy.spelling import prompts
from jevpardy.spelling.drafts import last_word
from jevpardy.spelling.lexicon import Lexicon, english
from jevpardy.spelling.polling import Poll
from jevpardy.spelling.progress import Progress, runners_up
from players.asks import Choice, Decide, Limits
from players.local.conventions import NONE_OF_THESE

# For one clue, by Poll's generous estimate.
TOKEN_BUDGET = 120_000
VERDICT_TOKENS = 4_000
MOST_ROUNDS = 24
# Characters after the opening.
LONGEST = 60
BEAM = 3
FINALISTS = 6
# A phrase is dropped once it is this much less likely than the best.
KEEP_WITHIN = 0.15
WORDS_AFTER_ONE_LETTER = 254
WORDS_AFTER_MORE = 762
UNFINISHED = frozenset({"the", "of", "and"})
FIRST_CHARACTERS = ascii_lowercase + digits


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    # Whether the last word is known to be complete.
    whole: bool = False


@dataclass(slots=True)
class Search:
    lexicon: Lexicon
    rng: random.Random
    open: dict[Phrase, float]
    finished: dict[str, float]
    offered: set[str]

    def beam(self) -> list[Phrase]:
        best = max([*self.open.values(), *self.finished.values()], default=0.0)
        ranked = sorted(self.open, key=lambda phrase: -self.open[phrase])
        return [phrase for phrase in ranked[:BEAM] if self.open[phrase] >= best * KEEP_WITHIN]

    def questions(self, phrase: Phrase) -> list[Choice]:
        text, partial = phrase.text, last_word(phrase.text)
        if phrase.whole:
            endings = ["", "-", *(f" {character}" for character in FIRST_CHARACTERS)]
        else:
            endings = [*FIRST_CHARACTERS, *(["", " ", "'", "-", "."] if partial else [])]
        letters = [text + ending for ending in endings]
        self.rng.shuffle(letters)
        questions = [prompts.letters_question(text, letters)]
        if partial and not phrase.whole:
            count = WORDS_AFTER_ONE_LETTER if len(partial) == 1 else WORDS_AFTER_MORE
            words = (text.removesuffix(partial) + word for word in self.lexicon.commonest(partial, count))
            if fresh := [word for word in words if word not in self.offered and word != text]:
                questions.append(prompts.words_question(text, [*fresh, NONE_OF_THESE]))
        return questions

    def grow(self, phrase: Phrase, letters: Mapping[str, float], words: Mapping[str, float]) -> None:
        """Replaces a phrase with its continuations."""
        likelihood = self.open.pop(phrase)
        self.offered.update(words)
        for text, whole, share in _continuations(phrase.text, letters, words):
            if text == phrase.text and last_word(text.rstrip()) in UNFINISHED:
                continue
            limit = len(text) - len(_without_opening(text)) + LONGEST
            if text == phrase.text or len(text) >= limit:
                response = text[:limit].rstrip()
                self.finished[response] = self.finished.get(response, 0.0) + likelihood * share
            else:
                longer = Phrase(text, whole)
                self.open[longer] = self.open.get(longer, 0.0) + likelihood * share

    def standings(self) -> dict[str, float]:
        """Every phrase's likelihood, best first."""
        standings = {phrase.text.rstrip(): p for phrase, p in self.open.items()} | self.finished
        return dict(sorted(standings.items(), key=lambda item: -item[1]))


def _without_opening(text: str) -> str:
    return text.split(" ", 2)[-1]


def _continuations(
    text: str, letters: Mapping[str, float], words: Mapping[str, float]
) -> Iterator[tuple[str, bool, float]]:
    """A letter keeps only the probability that no recognised word has taken from it."""
    unclaimed = dict(letters)
    for word, share in words.items():
        if word != NONE_OF_THESE and share >= 0.01:
            unclaimed[word[: len(text) + 1]] -= share
            yield word, True, share
    for longer, share in unclaimed.items():
        if share > 0:
            yield longer, False, share


def _leader(standings: Mapping[str, float], likelihood: float | None = None) -> Progress:
    text = max(standings, key=standings.__getitem__)
    answers = {_without_opening(phrase): min(p, 1.0) for phrase, p in reversed(list(standings.items()))}
    shown = runners_up(answers, _without_opening(text))
    # A likelihood multiplies every step's. Its root is about on the letter decoders' scale.
    return Progress(text, shown, min(1.0, standings[text] if likelihood is None else likelihood) ** 0.5)


async def decode(
    category: str, clue: str, decide: Decide, limits: Limits, rng: random.Random
) -> AsyncIterator[Progress]:
    poll = Poll(prompts.state(category, clue), decide, limits)
    search = Search(await english(), rng, {}, {}, set())
    starts = [Phrase(f"{opening} ") for opening in prompts.OPENINGS]
    firsts = [question for start in starts for question in search.questions(start)]
    openings, *answers = await poll.ask([prompts.opening_question(), *firsts])
    likeliest = max(openings.values()) or 1.0
    for start, share, letters in zip(starts, openings.values(), answers, strict=True):
        # The opening is a matter of grammar, so doubt about it is not held against the answer.
        search.open[start] = share / likeliest
        search.grow(start, letters, {})
    if not search.open:
        yield Progress(max(openings, key=openings.__getitem__), (), 0.0)
        return

    for _ in range(MOST_ROUNDS):
        asked = {phrase: search.questions(phrase) for phrase in search.beam()}
        questions = [question for group in asked.values() for question in group]
        if not asked or poll.tokens + poll.quote(questions) > TOKEN_BUDGET - VERDICT_TOKENS:
            break
        leader = _leader(search.standings())
        yield leader
        replies = iter(await poll.ask(questions))
        for phrase, group in asked.items():
            search.grow(phrase, next(replies), next(replies) if group[1:] else {})
        if not search.open and not search.finished:
            yield Progress(leader.text, (), 0.0)
            return

    yield await _verify(poll, search)


async def _verify(poll: Poll, search: Search) -> Progress:
    """Sets the finished phrases side by side, where one that began badly can still win."""
    candidates = search.finished or search.standings()
    finalists = sorted(candidates, key=lambda text: -candidates[text])[:FINALISTS]
    if len(finalists) == 1:
        return _leader(candidates)
    question = prompts.verdict_question([f"{text}?" for text in finalists])
    if poll.tokens + poll.quote([question]) > TOKEN_BUDGET:
        return _leader(candidates)
    [verdict] = await poll.ask([question])
    standings = {text: verdict[f"{text}?"] for text in finalists}
    winner = max(standings, key=standings.__getitem__)
    return _leader(standings, likelihood=candidates[winner])
