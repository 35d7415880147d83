"""Learns from a failed attempt what a model needs: more room to reason, or an effort that it takes."""

import re
from dataclasses import dataclass, field

from live.db import in_db
from players.models import Outcome, Player
from players.models.player import EFFORTS, MOST_REASONING_ROOM, NO_EFFORT
from players.providers.base import Reply

FIRST_ROOM = 1024
GROWTH = 4


@dataclass(slots=True)
class Adapter:
    """Serves one request. Other requests may share the player, and teach it the same lesson meanwhile."""

    player: Player
    effort: str = ""
    room: int = 0
    refused: set[str] = field(default_factory=set)

    def note_settings(self) -> None:
        self.effort, self.room = self.player.effort_in_force, self.player.reasoning_room

    async def adapts_to(self, reply: Reply) -> bool:
        """Whether the player has changed so that another attempt is worth making."""
        player = self.player
        row = Player.objects.filter(pk=player.pk, model=player.model, effort=player.effort)
        if reply.effort_refused and (self.effort or self.refused):
            self.refused.add(self.effort)
            # Refused even with no effort given: that was not the cause, so the lesson is unlearned.
            player.fallback_effort = self.effort and next_effort(self.effort, self.refused, reply.error)
            await in_db(row.update, fallback_effort=player.fallback_effort)
            return bool(self.effort)
        if player.is_hosted and _hidden_tokens(reply) > self.room < MOST_REASONING_ROOM:
            room = min(max(FIRST_ROOM, self.room * GROWTH, player.reasoning_room), MOST_REASONING_ROOM)
            player.reasoning_room = room
            await in_db(row.filter(reasoning_room__lt=room).update, reasoning_room=room)
            return True
        return False


def next_effort(last: str, refused: set[str], error: str) -> str:
    """The next one down among those that the error lists. A model that must reason gets its lowest."""
    named = set(re.findall(r"[a-z]+", error.lower()))
    listed = [effort for effort in EFFORTS if effort in named - refused]
    # Few models take "minimal", so it is tried only when listed.
    unlisted = [effort for effort in EFFORTS if effort not in {*refused, "minimal"}]
    lower = [effort for effort in listed or unlisted if EFFORTS.index(effort) < EFFORTS.index(last)]
    return lower[-1] if lower else next(iter(listed), NO_EFFORT if "low" in refused else "low")


def _hidden_tokens(reply: Reply) -> int:
    """What a truncated reply spent out of sight. Some hosts do not say, and only leave the text empty."""
    if reply.outcome != Outcome.TRUNCATED or not reply.usage:
        return 0
    return reply.usage.reasoning_tokens if reply.text.strip() else reply.usage.output_tokens
