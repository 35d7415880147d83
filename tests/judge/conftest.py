import json

import pytest

from judge.cases import Case
from judge.offline import rule
from tests.fakes import Brain

# The rules leave this one open, and the calibrated model is unsure of it.
UNCERTAIN = Case("TRADE", "Caravans took it from China to Rome", ("the Silk Road",), "the Silk Route")


class Sure(Brain):
    def __init__(self, probability):
        self.probability = probability

    def noul(self, state, question, rng):
        return self.probability

    def write(self, system, prompt, schema, rng):
        accept = self.probability >= 0.5
        return json.dumps({"accept": accept, "confidence": max(self.probability, 1 - self.probability)})


@pytest.fixture
def write_cases(tmp_path):
    def write(*rows):
        path = tmp_path / "cases.jsonl"
        path.write_text("\n".join(row if isinstance(row, str) else json.dumps(row) for row in rows))
        return path

    return write


def ruling(answer, response, clue="", accepted=(), rejected=()):
    return rule(Case("TRIVIA", clue, (answer, *accepted), response, rejected))
