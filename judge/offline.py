"""The judge that needs no key: the rules of the game, then a calibrated model where they are not sure."""

from judge import lexicon
from judge.cases import CALIBRATED, CURATOR, Case, Ruling
from judge.features import Description, Shape, describe
from judge.rules import sounds
from judge.rules.examination import examine
from judge.rules.findings import Finding
from judge.scorer import Scorer, shipped

_CURATED = (Finding.ACCEPTED, Finding.REJECTED)
_CERTAIN = (*_CURATED, Finding.EXACT, Finding.EMPTY, Finding.TOO_LONG)
_DOUBT = 0.02  # the chance that a rule has misread a response
_REFUSALS = {
    Shape.FULLER: "That adds a second guess, or words that change the answer.",
    Shape.RESPELLED: "That spelling does not keep the answer's sound.",
    Shape.SHORTER: "That is not enough of the answer.",
    Shape.ALTERED: "That is not close enough to the answer.",
    Shape.UNLIKE: "That is not the answer.",
}


def warm_up() -> None:
    """Load the word lists, which takes about half a second. A server does this off its event loop."""
    lexicon.load()
    sounds.load()
    shipped()


def rule(case: Case) -> Ruling:
    examination = examine(case)
    if examination.finding:
        return by_finding(examination.finding)
    return by_scorer(shipped(), describe(examination))


def by_finding(finding: Finding) -> Ruling:
    doubt = 0.0 if finding in _CERTAIN else _DOUBT
    probability = 1 - doubt if finding.correct else doubt
    if finding in _CURATED:
        return Ruling(finding.correct, probability, finding.reason, CURATOR)
    return Ruling(finding.correct, probability, finding.reason)


def by_scorer(scorer: Scorer, description: Description) -> Ruling:
    probability = round(scorer[description.shape].probability(description.features), 4)
    correct = probability >= 0.5
    reason = "That is close enough to the answer." if correct else _REFUSALS[description.shape]
    return Ruling(correct, probability, reason, CALIBRATED)
