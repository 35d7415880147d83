"""How much words tell."""

from judge import lexicon
from judge.text import Phrase


def information(phrase: Phrase) -> float:
    """Rare words tell more."""
    return sum(8 - max(lexicon.zipf(word.text), 2) for word in phrase)
