"""The judge that needs no key."""

import re

from rapidfuzz import fuzz

from judge.cases import CURATOR, Case, Ruling
from judge.text import normalise

QUESTION = re.compile(r"^(?:who|what|when|where)(?:s| is| are| was| were)\b")


def warm_up() -> None:
    """Load what the first verdict needs. A server calls this off its event loop."""
    normalise("é")


def rule(case: Case) -> Ruling:
    response = normalise(QUESTION.sub("", normalise(case.response)))
    if not response:
        return Ruling(False, 0.0, "No response was given.")
    if response in map(normalise, case.rejected):
        return Ruling(False, 0.0, "A curator has ruled this response wrong.", CURATOR)
    likeness = max(fuzz.ratio(response, normalise(answer)) for answer in case.answers) / 100
    if likeness >= 0.9:
        return Ruling(True, likeness, "That matches the answer.")
    return Ruling(False, likeness / 2, "That is not the answer.")
