"""What one ply's attempts add to a side's totals."""

from dataclasses import dataclass, field

from arena.models import Fault, Side
from players.calls import Tally
from players.models import Call, Outcome

PROVIDER_FAILURES = (Outcome.TIMEOUT, Outcome.UNAVAILABLE, Outcome.MALFORMED, Outcome.REJECTED)
# The ledger counts these, since the gateway may cure one before the harness hears of it.
LEDGER_FAULTS = (Fault.TRUNCATED, Fault.EMPTY, Fault.REFUSED)


@dataclass(slots=True)
class Spend(Tally):
    known_usd: float = 0
    unpriced: int = 0
    models: set[str] = field(default_factory=set)

    def add(self, call: Call) -> None:
        Tally.add(self, call)
        self.known_usd += call.cost_usd or 0
        self.unpriced += call.cost_usd is None
        if call.model:
            self.models.add(call.model)

    def charge(self, side: Side, rejected: list[dict[str, str]]) -> None:
        side.calls += self.requests
        side.cost_usd += self.known_usd
        side.unpriced_calls += self.unpriced
        side.seconds += self.seconds
        side.input_tokens += self.input_tokens
        side.output_tokens += self.output_tokens
        side.provider_failures += sum(self.outcomes[outcome] for outcome in PROVIDER_FAILURES)
        noted = [attempt["fault"] for attempt in rejected]
        for fault in Fault:
            count = self.outcomes[fault] if fault in LEDGER_FAULTS else noted.count(fault)
            setattr(side, fault, getattr(side, fault) + count)
        # A model that changes mid-game makes an entry of its own, and counts for neither version.
        named = self.models.union(side.version.split(" + ")) - {""}
        side.version = " + ".join(sorted(named))[:250]
