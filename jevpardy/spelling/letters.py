"""One greedy step of spelling: the options to show, and the rules for picking among them."""

import random
import string
from collections.abc import Mapping
from dataclasses import dataclass

from jevpardy.spelling import prompts
from jevpardy.spelling.progress import Progress, runners_up
from players.asks import Choice

LOWERCASE = string.ascii_lowercase + " "
FULL_ALPHABET = LOWERCASE + string.digits + "'-."
STOP = ""
LABELS = {STOP: "stop", " ": "space"}
# A model leans towards the shortest option, which is always the one that stops.
STOP_WEIGHT = 0.5


@dataclass(frozen=True, slots=True)
class Spelling:
    """A response being written. `sureness` is the probability of its least likely step."""

    opening: str
    answer: str = ""
    sureness: float = 1.0
    stopped: bool = False

    @property
    def text(self) -> str:
        return f"{self.opening} {self.answer}"


@dataclass(frozen=True, slots=True)
class Rules:
    characters: str
    shortest: int
    longest: int
    shown: int

    def options(self, text: str) -> dict[str, str]:
        """What the model is shown for each candidate: the end of the text that it would make."""
        return {candidate: (text + candidate)[-self.shown :] for candidate in (STOP, *self.characters)}

    def question(self, text: str, rng: random.Random) -> Choice:
        options = list(self.options(text).values())
        rng.shuffle(options)
        return prompts.letters_question(text, options)

    def finished(self, spelling: Spelling) -> bool:
        return spelling.stopped or len(spelling.answer) >= self.longest

    def step(self, spelling: Spelling, by_option: Mapping[str, float]) -> tuple[Spelling, Progress]:
        """Takes the likeliest allowed candidate. A tie goes to stopping, then to the alphabet's order."""
        allowed = {candidate: by_option[option] for candidate, option in self.options(spelling.text).items()}
        if spelling.text.endswith(" "):
            del allowed[" "]
        if len(spelling.answer) < self.shortest:
            del allowed[STOP]
        chosen = max(allowed, key=lambda c: allowed[c] * (STOP_WEIGHT if c == STOP else 1))
        # Wavering over whether to go on is no doubt about the words already written.
        ends_word = chosen in LABELS
        probability = sum(allowed.get(c, 0.0) for c in LABELS) if ends_word else allowed[chosen]
        sureness = min(spelling.sureness, probability)
        after = Spelling(spelling.opening, spelling.answer + chosen, sureness, stopped=chosen == STOP)
        labelled = {LABELS.get(candidate, candidate): p for candidate, p in allowed.items()}
        text = after.text.rstrip() if self.finished(after) else after.text
        return after, Progress(text, runners_up(labelled, LABELS.get(chosen, chosen)), sureness)


def begin(by_opening: Mapping[str, float]) -> tuple[Spelling, Progress]:
    opening = max(by_opening, key=by_opening.__getitem__)
    return Spelling(opening), Progress(opening, runners_up(by_opening, opening), 0.0)
