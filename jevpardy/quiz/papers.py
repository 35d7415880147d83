"""The clues that a quiz sets: a file's, or a sample of the bank's."""

import random
from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from jevpardy.bank.entries import MAX_ANSWER, MAX_CATEGORY, MAX_CLUE
from jevpardy.bank.models import Clue
from judge.cases import Case

MOST_CLUES = 20_000


class BadPaper(ValueError):
    """Says what is wrong, and on which line."""


class QuizClue(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True, coerce_numbers_to_str=True)

    category: Annotated[str, Field(max_length=MAX_CATEGORY)] = ""
    clue: Annotated[str, Field(min_length=1, max_length=MAX_CLUE)]
    answer: Annotated[str, Field(min_length=1, max_length=MAX_ANSWER)]
    accepted: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()

    def case(self, response: str) -> Case:
        return Case(self.category, self.clue, (self.answer, *self.accepted), response, self.rejected)


def from_lines(lines: Iterable[str]) -> list[QuizClue]:
    clues: list[QuizClue] = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if len(clues) == MOST_CLUES:
            raise BadPaper(f"it has more than {MOST_CLUES:,} clues")
        try:
            clues.append(QuizClue.model_validate_json(line))
        except ValidationError as error:
            problem = error.errors()[0]
            raise BadPaper(": ".join(map(str, [f"line {number}", *problem["loc"], problem["msg"]]))) from None
    if not clues:
        raise BadPaper("it has no clues")
    return clues


def from_bank(values: Sequence[int], count: int, rng: random.Random) -> list[QuizClue]:
    """Up to `count` playable clues, at random. With no values given, any will do."""
    playable = Clue.objects.playable().order_by("pk")
    ids = list((playable.filter(value__in=values) if values else playable).values_list("pk", flat=True))
    chosen = rng.sample(ids, min(count, MOST_CLUES, len(ids)))
    found = Clue.objects.complete().in_bulk(chosen)
    return [
        QuizClue(
            category=clue.category.name,
            clue=clue.text,
            answer=clue.answer,
            accepted=clue.accepted,
            rejected=clue.rejected,
        )
        for clue in (found[pk] for pk in chosen if pk in found)
    ]
