"""The provider-neutral requests that games build, and the replies that they get back."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

Content: TypeAlias = str | Mapping[str, Any] | Sequence[Any]


@dataclass(frozen=True, slots=True)
class Choice:
    """Pick one option. The model sees the keys and their descriptions, in this order."""

    instructions: Content
    options: Mapping[str, str | None]


@dataclass(frozen=True, slots=True)
class Score:
    """Rate on a scale whose levels run from lowest to highest."""

    instructions: Content
    levels: Sequence[str]


@dataclass(frozen=True, slots=True)
class Noul:
    """Give the probability that something is true."""

    instructions: Content
    if_true: str | None = None
    if_false: str | None = None


Question: TypeAlias = Choice | Score | Noul


@dataclass(frozen=True, slots=True)
class Decision:
    """Questions about one state. Each is answered without sight of the others."""

    state: Content
    questions: Mapping[str, Question]


@dataclass(frozen=True, slots=True)
class Completion:
    """A request for text, or for JSON when there is a schema."""

    system: str
    prompt: str
    max_tokens: int = 256
    schema: Mapping[str, Any] | None = None


Ask: TypeAlias = Decision | Completion


@dataclass(frozen=True, slots=True)
class Answer:
    """One question's answer. Hosted probabilities come in steps of 0.01 and only sum to about 1."""

    choice: str | None = None
    score: float | None = None
    noul: float | None = None
    probabilities: Mapping[str, float] = field(default_factory=dict)
    confidence: float | None = None


@dataclass(frozen=True, slots=True)
class Limits:
    """What one decision may hold on a given host."""

    options: int = 255
    questions: int | None = None
    tokens: int = 64_000


Decide: TypeAlias = Callable[[Decision], Awaitable[Mapping[str, Answer]]]
