"""How fast a game runs, and how the AIs are held back to keep the race close."""

import random
from dataclasses import dataclass

# Longer responses take no longer, so that a race can be long enough for every one.
MOST_PACED_LETTERS = 45
MOST_STRETCH = 4.0
SHORTEST_TEMPO, LONGEST_TEMPO = 0.8, 1.2
SHORTEST_READING, LONGEST_READING = 0.8, 15


@dataclass(frozen=True, slots=True)
class Pace:
    """All times are in seconds."""

    label: str
    description: str
    reading_per_letter: float
    lead: float
    per_letter: float
    to_buzz: float
    to_answer: float

    def reading_time(self, clue: str) -> float:
        return min(SHORTEST_READING + self.reading_per_letter * len(clue), LONGEST_READING)

    def writing_time(self, letters: int) -> float:
        return self.lead + self.per_letter * min(letters, MOST_PACED_LETTERS)

    def race_limit(self, stretch: float) -> float:
        """The time to buzz. It outlasts the slowest paced response, so pacing never costs an AI its try."""
        return max(self.to_buzz, stretch * LONGEST_TEMPO * self.writing_time(MOST_PACED_LETTERS) + 1)


PACES = {
    "relaxed": Pace("Relaxed", "The AIs wait, and you get longer to read and type.", 0.05, 1, 0.25, 20, 20),
    "close": Pace(
        "Close race", "The AIs are paced so that all three of you can win.", 0.03, 0.35, 0.14, 12, 12
    ),
    "true": Pace("True speed", "Nothing holds the AIs back. Good luck.", 0.03, 0, 0, 12, 12),
}
DEFAULT_PACE = "close"


def draw_tempo(stretch: float, rng: random.Random) -> float:
    """One AI's share of the pace on one clue. Without chance, the same AI would win every tie."""
    return stretch * rng.uniform(SHORTEST_TEMPO, LONGEST_TEMPO)


def next_stretch(stretch: float, *, one_fell_behind: bool) -> float:
    """Slow both AIs when one cannot keep up with the pace, and drift back when both can."""
    return min(max(stretch * (1.5 if one_fell_behind else 0.95), 1), MOST_STRETCH)
