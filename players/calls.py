"""What a game tells the gateway about a call, and what it learns in return."""

from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from players.models import Call, Outcome


@dataclass(frozen=True, slots=True)
class Budget:
    key: str
    limit_usd: float
    label: str


@dataclass(slots=True)
class Tally:
    """Running totals over every attempt, kept true when a call fails or is cancelled."""

    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    # None once any call's cost is unknown. What is charged counts such a call at its upper bound.
    cost_usd: float | None = 0
    charged_usd: float = 0
    seconds: float = 0
    queued_seconds: float = 0
    model: str = ""
    outcomes: Counter[str] = field(default_factory=Counter)

    def add(self, call: Call) -> None:
        self.requests += 1
        self.input_tokens += call.input_tokens
        self.output_tokens += call.output_tokens
        cost = call.cost_usd
        self.cost_usd = None if cost is None or self.cost_usd is None else self.cost_usd + cost
        self.charged_usd += call.charged_usd
        self.seconds += call.seconds
        self.queued_seconds += call.queued_seconds
        self.model = call.model or self.model
        self.outcomes[call.outcome] += 1


@dataclass(frozen=True, slots=True)
class CallContext:
    """Without a budget of its own, a call draws on the site's daily cap and its sponsor's allowance."""

    purpose: str
    subject: str = ""
    step: int = 0
    sponsor_id: int | None = None
    budget: Budget | None = None
    # Someone is waiting: go first in every queue, and give up sooner.
    urgent: bool = False
    tally: Tally = field(default_factory=Tally)
    # Told, on the event loop, when a noticeable wait for the local model begins and when it ends.
    on_queued: Callable[[bool], None] | None = None
    # Given a list, a reply does not wait for its ledger row. The caller must await what is put in it.
    settling: list[Awaitable[None]] | None = None


class CallFailed(Exception):
    """No model's reply could be had. Its text can be shown to anyone."""

    def __init__(
        self, message: str, outcome: Outcome = Outcome.REJECTED, retry_after: float | None = None
    ) -> None:
        super().__init__(message)
        self.outcome = outcome
        self.retry_after = retry_after

    @property
    def lasting(self) -> bool:
        return self.outcome == Outcome.REJECTED


class OverBudget(CallFailed):
    """The call would not fit even if every call in flight turned out to be free."""
