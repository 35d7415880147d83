"""Examples that follow from game-style ones. The public sets have almost no lists of guesses."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.cases import Case
from judge.examples import Example
from judge.text import ARTICLES, words

LISTS = "derived-lists"
FULLER = "derived-fuller"
_SHAPES = [(2, ", "), (2, " "), (2, " "), (3, " ")]  # how many guesses, and what is between them


def derive(examples: Sequence[Example]) -> list[Example]:
    plain = [one for one in examples if one.case.category and "(" not in one.case.answers[0]]
    rng = random.Random(0)
    return [
        *_lists([example.case for example in plain], rng),
        *_fuller([example.case for example in plain if example.correct], rng),
    ]


def _lists(cases: list[Case], rng: random.Random) -> Iterator[Example]:
    """An answer, among other answers from its category, is wrong."""
    categories: dict[str, dict[str, Case]] = defaultdict(dict)
    for case in cases:
        categories[case.category][case.answers[0]] = case
    for category in categories.values():
        answers = list(category)
        for answer, case in category.items():
            for count, joiner in rng.sample(_SHAPES, 2):
                drawn = rng.sample(answers, min(count + 1, len(answers)))
                others = [other for other in drawn if not _overlap(other, answer)][: count - 1]
                if others:
                    guesses = joiner.join(rng.sample([answer, *others], len(others) + 1))
                    yield Example(replace(case, response=_typed(guesses, rng)), False, LISTS)


def _fuller(cases: list[Case], rng: random.Random) -> Iterator[Example]:
    """Where part of an answer is right, the whole is right for a key that gives only that part."""
    for case in cases:
        answer, given = case.answers[0], _texts(case.response)
        part = " ".join(piece for piece in answer.split() if _texts(piece) <= given)
        if part and given < _texts(answer):
            yield Example(replace(case, answers=(part,), response=_typed(answer, rng)), True, FULLER)


def _texts(text: str) -> set[str]:
    return {word.text for word in words(text)}


def _overlap(one: str, other: str) -> bool:
    """Two keys that share a word may be one answer."""
    return bool(_texts(one) & _texts(other) - ARTICLES) or one == other


def _typed(text: str, rng: random.Random) -> str:
    """Many players use no capitals."""
    return rng.choice([text, text.lower()])
