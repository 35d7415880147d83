"""Fits a decision to a host that takes only so many options or questions at once."""

from dataclasses import replace
from math import ceil

from players.asks import Answer, Choice, Decide, Decision, Limits, Question


async def decide_within(limits: Limits, decide: Decide, decision: Decision) -> dict[str, Answer]:
    """A long choice is run in heats, whose winners meet in a final. Its probabilities are the final's."""
    questions = dict(decision.questions)
    for name, question in questions.items():
        while isinstance(question, Choice) and len(question.options) > limits.options >= 2:
            heats = _heats(question, ceil(len(question.options) / limits.options))
            results = await _in_batches(limits, decide, replace(decision, questions=heats))
            winners = {answer.choice for answer in results.values()}
            finalists = {key: meaning for key, meaning in question.options.items() if key in winners}
            questions[name] = question = replace(question, options=finalists)
    return await _in_batches(limits, decide, replace(decision, questions=questions))


def _heats(choice: Choice, count: int) -> dict[str, Question]:
    options = list(choice.options.items())
    return {f"heat_{n + 1}": replace(choice, options=dict(options[n::count])) for n in range(count)}


async def _in_batches(limits: Limits, decide: Decide, decision: Decision) -> dict[str, Answer]:
    answers: dict[str, Answer] = {}
    questions = []
    for name, question in decision.questions.items():
        # The hosts that take few options also refuse a choice of one.
        if limits != Limits() and isinstance(question, Choice) and len(question.options) == 1:
            [only] = question.options
            answers[name] = Answer(choice=only, probabilities={only: 1})
        else:
            questions.append((name, question))
    size = limits.questions or len(decision.questions)
    for first in range(0, len(questions), size):
        answers |= await decide(replace(decision, questions=dict(questions[first : first + size])))
    return answers
