"""Labelled cases, for fitting a judge and for scoring one."""

import zlib
from dataclasses import dataclass

from judge.cases import Case
from judge.text import normalise

FOLDS = 5


@dataclass(frozen=True, slots=True)
class Example:
    case: Case
    correct: bool
    source: str

    @property
    def fold(self) -> int:
        """Every response to one question falls in one fold, so held-out figures are on unseen questions."""
        return zlib.crc32(normalise(self.case.clue or self.case.answers[0]).encode()) % FOLDS
