"""Examples that follow from game-style ones, of kinds that the public sets lack."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from rapidfuzz import fuzz, process

from judge.cases import Case
from judge.examples import Example
from judge.lexicon import is_real
from judge.rules.clues import Clue
from judge.rules.sounds import skeleton
from judge.text import ARTICLES, major, squashed, words

LISTS = "derived-lists"
STRANGERS = "derived-strangers"
FULLER = "derived-fuller"
_SHAPES = [(2, ", "), (2, " "), (2, " "), (3, " ")]  # how many guesses, and what is between them
_LONGEST_GUESS = 5  # words


def derive(examples: Sequence[Example]) -> list[Example]:
    plain = [one for one in examples if one.case.category and "(" not in one.case.answers[0]]
    rng = random.Random(0)
    return [
        *_lists(plain, rng),
        *_strangers([example.case for example in plain]),
        *_fuller([example.case for example in plain if example.correct], rng),
    ]


def _lists(examples: list[Example], rng: random.Random) -> Iterator[Example]:
    """An answer is wrong beside a wrong response to its clue, or beside others of its category and sort."""
    peers: dict[tuple[str, bool, bool, bool], dict[str, Case]] = defaultdict(dict)
    mistaken: dict[str, list[str]] = defaultdict(list)
    for one in examples:
        case, answer = one.case, one.case.answers[0]
        if 0 < len(words(answer)) <= _LONGEST_GUESS:
            peers[case.category, *_sort_of(case)][answer] = case
        if not one.correct and 0 < len(words(case.response)) <= len(words(answer)):
            mistaken[answer].append(case.response)
    for (_, _, is_person, _), group in peers.items():
        for answer, case in group.items():
            for count, joiner in rng.sample(_SHAPES, 2):
                if is_person and " " not in answer and (count, joiner) == (2, " "):
                    continue  # two surnames look like one full name, which is far likelier
                drawn = [*mistaken[answer], *rng.sample(list(group), min(count, len(group)))]
                others = [other for other in drawn if not _overlap(other, answer)]
                if others := rng.sample(others, min(count - 1, len(others))):
                    guesses = joiner.join(rng.sample([answer, *others], len(others) + 1))
                    yield Example(replace(case, response=_typed(guesses, rng)), False, LISTS)


def _sort_of(case: Case) -> tuple[bool, bool, bool]:
    """Nobody guesses "Chopin, soprano". Guesses are all people, all other names, all numbers or all nouns."""
    key = major(words(case.answers[0]))
    is_name = any(word.capital for word in key)
    return is_name, is_name and bool(Clue(case.category, case.clue).asks_for_person), key[0].is_number


def _strangers(cases: list[Case]) -> Iterator[Example]:
    """An unusual name is wrong for another answer that it happens to sound a little like."""
    by_answer = {case.answers[0]: case for case in cases}
    letters = {answer: squashed(words(answer)) for answer in by_answer}
    unusual = {
        answer: skeleton(text) for answer, text in letters.items() if not all(map(is_real, _texts(answer)))
    }
    for answer, case in by_answer.items():
        nearest = process.extract(skeleton(letters[answer]), unusual, scorer=fuzz.ratio, limit=3)
        others = (other for *_, other in nearest if fuzz.ratio(letters[answer], letters[other]) < 60)
        for other in islice((other for other in others if not _overlap(other, answer)), 1):
            yield Example(replace(case, response=other), False, STRANGERS)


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
