"""TypeSafe's System One API, at any address that speaks it."""

from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, Field

from players.asks import Answer, Ask, Choice, Decision, Question, Score
from players.models import Outcome, Player
from players.providers import hosted
from players.providers.base import Envelope, Reply, Usage
from players.providers.billing import Count

# Rounded values carry float noise.
Probability = Annotated[float, Field(ge=0, le=1.001)]


class _Usage(BaseModel):
    # Vercel's gateway writes them in camel case.
    input_tokens: Count = Field(validation_alias=AliasChoices("input_tokens", "inputTokens"))
    output_tokens: Count = Field(0, validation_alias=AliasChoices("output_tokens", "outputTokens"))


class _Answer(BaseModel):
    choice: str | None = None
    score: float | None = None
    noul: Probability | None = None
    probabilities: dict[str, Probability] | None = None
    confidence: Probability | None = None


class _Body(BaseModel):
    answers: dict[str, _Answer]


def pack(player: Player, ask: Ask) -> dict[str, Any]:
    assert isinstance(ask, Decision)
    questions = {name: _pack_question(question) for name, question in ask.questions.items()}
    return {"model": player.model, "state": ask.state, "questions": questions}


async def send(envelope: Envelope) -> Reply:
    return await hosted.exchange(envelope, hosted.post, _read_usage, _read)


def _pack_question(question: Question) -> dict[str, Any]:
    if isinstance(question, Choice):
        return {"type": "choice", "instructions": question.instructions, "criteria": question.options}
    if isinstance(question, Score):
        return {"type": "score", "instructions": question.instructions, "criteria": question.levels}
    packed: dict[str, Any] = {"type": "noul", "instructions": question.instructions}
    sides = {"true": question.if_true, "false": question.if_false}
    if criteria := {side: meaning for side, meaning in sides.items() if meaning}:
        packed["criteria"] = criteria
    return packed


def _read_usage(data: Any) -> Usage:
    usage = _Usage.model_validate(data)
    return Usage(input_tokens=usage.input_tokens, output_tokens=usage.output_tokens)


def _read(data: Any, envelope: Envelope) -> Reply:
    assert isinstance(envelope.ask, Decision)
    given = _Body.model_validate(data).answers
    answers = {name: _check(question, given.get(name)) for name, question in envelope.ask.questions.items()}
    return Reply(Outcome.OK, answers=answers)


def _check(question: Question, given: _Answer | None) -> Answer:
    if given is None:
        raise ValueError("the reply leaves a question unanswered")
    shares = given.probabilities or {}
    if isinstance(question, Choice):
        if given.choice not in question.options:
            raise ValueError("the reply chose an option that was not offered")
        offered = {option: shares.get(option, 0.0) for option in question.options}
        return Answer(choice=given.choice, probabilities=offered, confidence=given.confidence)
    if isinstance(question, Score):
        if given.score is None or not 0 <= given.score <= len(question.levels) - 0.99:
            raise ValueError("the reply has no score on the scale")
        levels = {level: shares.get(level, 0.0) for level in map(str, range(len(question.levels)))}
        return Answer(score=given.score, probabilities=levels, confidence=given.confidence)
    if given.noul is None:
        raise ValueError("the reply gives no probability")
    return Answer(noul=given.noul)
