"""Responses without the phrasing around them, and which of them are the same."""

import re
from collections.abc import Iterable, Sequence

from judge.rules.responses import readings
from judge.text import normalise, spaced, without_article, words

_QUESTION = re.compile(r"(?:who|what|when|where) (?:is|are|was|were) (.+?)\??", re.IGNORECASE)


def unasked(response: str) -> str:
    """The words to keep as an accepted or rejected answer: "What is Ghent?" gives "Ghent"."""
    question = _QUESTION.fullmatch(response)
    return question[1] if question else response


def gist(response: str) -> str:
    """The same for all responses that the judge reads as one."""
    return spaced(without_article(readings(words(response))[-1])) or normalise(response)


def among(texts: Sequence[str], others: Iterable[str]) -> list[str]:
    """The texts that differ from one of `others` only in case, accents, punctuation or an article."""
    forms = set(map(normalise, others)) if texts else set()
    return [text for text in texts if normalise(text) in forms]
