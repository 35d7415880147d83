"""What one ply's attempts add to a side's totals. It can be rebuilt from their ledger rows."""

import re
from dataclasses import dataclass, field

from arena.models import Fault, Game, Side
from live.db import in_db
from players.calls import Tally
from players.models import Call, Outcome

# How an invalid reply is marked in the `error` of its call.
MARK = "Rejected ({fault}). {problem}"
MARKED = re.compile(rf"Rejected \((?P<fault>{'|'.join(Fault.values)})\)\. (?P<problem>.*)", re.DOTALL)


@dataclass(slots=True)
class Spend(Tally):
    known_usd: float = 0
    unpriced: int = 0
    provider_failures: int = 0
    models: set[str] = field(default_factory=set)
    rejected: list[dict[str, str]] = field(default_factory=list)
    last_call_id: int = 0

    @classmethod
    def in_hand(cls, game: Game) -> "Spend":
        """The attempts already made at the game's next ply, which no total includes yet."""
        spend = cls()
        for call in game.calls.filter(step=game.plies + 1).defer("request", "reply"):
            spend.add(call)
        return spend

    def add(self, call: Call) -> None:
        Tally.add(self, call)
        self.known_usd += call.cost_usd or 0
        self.unpriced += call.cost_usd is None
        self.last_call_id = call.pk
        if call.model:
            self.models.add(call.model)
        if marked := MARKED.fullmatch(call.error):
            self.rejected.append(marked.groupdict())
        elif call.error:
            self.provider_failures += 1

    async def reject(self, rejection: dict[str, str]) -> None:
        """Stored at once, so that a pause or a crash neither hides the fault nor grants another try."""
        self.rejected.append(rejection)
        await in_db(Call.objects.filter(pk=self.last_call_id).update, error=MARK.format(**rejection))

    def charge(self, side: Side) -> None:
        side.calls += self.requests
        side.cost_usd += self.known_usd
        side.unpriced_calls += self.unpriced
        side.seconds += self.seconds
        side.input_tokens += self.input_tokens
        side.output_tokens += self.output_tokens
        side.provider_failures += self.provider_failures
        # The gateway may cure a truncation before the harness hears of it.
        side.truncated += self.outcomes[Outcome.TRUNCATED]
        for rejection in self.rejected:
            if (fault := rejection["fault"]) != Fault.TRUNCATED:
                setattr(side, fault, getattr(side, fault) + 1)
        # A model that changes mid-game makes an entry of its own, and counts for neither version.
        named = self.models.union(side.version.split(" + ")) - {""}
        side.version = " + ".join(sorted(named))[:250]
