"""Guesses where a response is going, so that its next questions can be asked before they are needed.

A wrong guess costs tokens and never changes what is written.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from jevpardy.spelling import prompts
from jevpardy.spelling.lexicon import WORD, Lexicon
from players.asks import Choice
from players.local.conventions import NONE_OF_THESE, WHOLE_WORDS

OPENING_ODDS = {"what is ": 0.65, "who is ": 0.25, "what are ": 0.09, "who are ": 0.01}
ARTICLE_ODDS = {"the": 0.25, "a": 0.2, "an": 0.03}
NEVER_LAST = frozenset({*ARTICLE_ODDS, "of", "and", "in", "de", "da", "van", "new", "mount", "san"})
CLUE_WORD_ODDS = 0.02
# What the lexicon's opinion weighs beside the model's own.
LEXICON_WEIGHT = 0.02

MOST_DRAFTS = 24
# A draft adds about 3 ms to a request, and a third of a 190 ms round trip is saved when it is reached.
WORTH_DRAFTING = 0.05
WORTH_SCOUTING = 0.08
MOST_SCOUTS = 4
HEADS_SCOUTED = 200
WORDS_SCOUTED = 254


def last_word(text: str) -> str:
    return text.rpartition(" ")[2]


@dataclass(slots=True)
class Drafter:
    """Drafts from the lexicon, steered by scouts: questions that have the model pick a word from a list."""

    lexicon: Lexicon
    clue: str
    _guesses: dict[str, float] = field(default_factory=dict)
    _offered: set[str] = field(default_factory=set)

    def plan(self, start: Mapping[str, float]) -> tuple[list[str], list[Choice]]:
        """The likeliest texts that follow from `start`, and scouts for where the lexicon is in the dark."""
        frontier = [(-reach, text, False) for text, reach in start.items()]
        heapq.heapify(frontier)
        drafts: list[str] = []
        scouts: list[Choice] = []
        while frontier and len(drafts) < MOST_DRAFTS and -frontier[0][0] >= WORTH_DRAFTING:
            cost, text, scouted = heapq.heappop(frontier)
            drafts.append(text)
            guessed = _next_characters(text, self._guesses.items())
            in_the_dark = sum(guessed.values()) < 0.1 and not scouted
            if in_the_dark and -cost >= WORTH_SCOUTING and len(scouts) < MOST_SCOUTS:
                scouts += self._scout(text)
                scouted = True
            for character, share in self._odds(text, guessed).items():
                heapq.heappush(frontier, (cost * share, text + character, scouted and character != " "))
        return drafts, scouts

    def learn(self, scout: Choice, probabilities: Mapping[str, float]) -> None:
        ending = " " if WHOLE_WORDS in scout.instructions else ""
        for option, probability in probabilities.items():
            if option != NONE_OF_THESE and probability >= 0.02:
                self._guesses[option + ending] = probability

    def _scout(self, text: str) -> list[Choice]:
        partial = last_word(text)
        if not partial:
            heads = [text + head for head in self.lexicon.heads[:HEADS_SCOUTED]]
            return [prompts.letters_question(text, [*heads, NONE_OF_THESE])]
        before = text.removesuffix(partial)
        candidates = (before + word for word in self.lexicon.commonest(partial, 3 * WORDS_SCOUTED))
        options = [option for option in candidates if option not in self._offered][:WORDS_SCOUTED]
        self._offered.update(options)
        return [prompts.words_question(text, [*options, NONE_OF_THESE])] if len(options) > 1 else []

    def _odds(self, text: str, guessed: Mapping[str, float]) -> dict[str, float]:
        """The chance of each next character. What is missing from 1 is the chance of stopping."""
        odds = defaultdict(float, guessed)
        for character, share in self._prior(text).items():
            odds[character] += LEXICON_WEIGHT * share
        total = sum(odds.values())
        odds[" "] *= _chance_of_another_word(text)
        return {character: weight / total for character, weight in odds.items() if weight}

    def _prior(self, text: str) -> dict[str, float]:
        partial = last_word(text)
        first_word = text.count(" ") == 2
        likely = ARTICLE_ODDS if first_word and text.startswith("what") else {}
        if not first_word:
            likely = dict.fromkeys(WORD.findall(self.clue.lower()), CLUE_WORD_ODDS) | {"of": 0.1}
        prior = _next_characters(partial, ((f"{word} ", odds) for word, odds in likely.items()))
        # Each letter that fits a likely word makes the rest of the lexicon a poorer explanation.
        for character, share in self.lexicon.next_characters(partial).items():
            prior[character] += share * 0.15 ** len(partial)
        total = sum(prior.values())
        return {character: weight / total for character, weight in prior.items()}


def _next_characters(text: str, weighted: Iterable[tuple[str, float]]) -> defaultdict[str, float]:
    weights: defaultdict[str, float] = defaultdict(float)
    for longer, weight in weighted:
        if len(longer) > len(text) and longer.startswith(text):
            weights[longer[len(text)]] += weight
    return weights


def _chance_of_another_word(text: str) -> float:
    if last_word(text) in NEVER_LAST:
        return 0.97
    is_first_name = text.startswith("who") and text.count(" ") == 2
    return 0.7 if is_first_name else 0.3
