"""Finds the likeliest whole answer, which taking the likeliest token each time often misses."""

from typing import NamedTuple

import numpy as np

from players.local.engine import Mind, Tokens

WIDTH = 3
LONGEST_ANSWER = 12


class Guess(NamedTuple):
    probability: float
    path: Tokens


def likeliest_answer(mind: Mind, most_tokens: int = LONGEST_ANSWER) -> Guess:
    """The tokens up to the end of a line or a field, for the prompt that the mind has read."""
    endings = mind.network.endings
    best, growing = Guess(0.0, ()), [Guess(1.0, ())]
    while growing:
        after = mind.after(guess.path for guess in growing)
        longer = []
        for probability, path in growing:
            shares = after[path].copy()
            if path:
                best = max(best, Guess(probability * float(shares[endings].sum()), path))
            shares[endings] = 0
            if len(path) < min(most_tokens, LONGEST_ANSWER):
                tokens = np.argpartition(-shares, WIDTH)[:WIDTH].tolist()
                longer += [Guess(probability * float(shares[token]), (*path, token)) for token in tokens]
        growing = [guess for guess in sorted(longer, reverse=True)[:WIDTH] if guess > best]
    return best
