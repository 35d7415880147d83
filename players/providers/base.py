"""What a provider is: a module that packs a request, sends it once and classifies what came back."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Protocol, cast

from players.asks import Answer, Ask
from players.models import Outcome, Player

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=dict).encode


@dataclass(frozen=True, slots=True)
class Usage:
    """Input includes cached and cache-write tokens; output includes reasoning."""

    input_tokens: int = 0
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    output_tokens: int = 0
    reasoning_tokens: int = 0


@dataclass(frozen=True, slots=True)
class Envelope:
    player: Player
    ask: Ask
    body: dict[str, Any]
    urgent: bool = False
    on_queued: Callable[[bool], None] | None = None
    # The body as it is sent and as the ledger keeps it.
    payload: bytes = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "payload", _encode(self.body).encode(errors="replace"))


@dataclass(frozen=True, slots=True)
class Reply:
    """The result of one attempt. `usage` is None when the provider reported none."""

    outcome: Outcome
    raw: str = ""
    model: str = ""
    text: str = ""
    answers: Mapping[str, Answer] = field(default_factory=dict)
    usage: Usage | None = None
    error: str = ""
    retry_after: float | None = None
    queued_seconds: float = 0
    # What the vendor says that it billed, which outranks the price list.
    billed_usd: float | None = None
    # The request may have reached the model, though no usage came back.
    maybe_billed: bool = False
    effort_refused: bool = False
    # How sure the model was of its text, where a provider can tell.
    confidence: float | None = None


class Provider(Protocol):
    def pack(self, player: Player, ask: Ask) -> dict[str, Any]:
        """The exact request body, which never holds a key."""

    async def send(self, envelope: Envelope) -> Reply:
        """One attempt. A failure is a Reply too, never an exception."""


def provider_for(player: Player) -> Provider:
    # Vendors' packages are slow to import, so each loads on first use.
    return cast(Provider, import_module(f"players.providers.{player.spec.provider}"))
