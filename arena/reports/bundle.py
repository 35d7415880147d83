"""The bundle: everything about a match that its report is computed from, as plain data."""

from dataclasses import dataclass, field
from typing import Any, Literal

Format = Literal["jev-arena-match/1"]
FORMAT: Format = "jev-arena-match/1"

Result = Literal["1-0", "0-1", "1/2-1/2", "*"]
WHITE_POINTS: dict[str, float] = {"1-0": 1, "1/2-1/2": 0.5, "0-1": 0}


@dataclass(slots=True)
class Totals:
    """What a player did, in one game or summed over many."""

    moves: int = 0
    checks: int = 0
    captures: int = 0
    fallbacks: int = 0
    calls: int = 0
    cost_usd: float = 0
    unpriced_calls: int = 0
    seconds: float = 0
    input_tokens: int = 0
    output_tokens: int = 0
    truncated: int = 0
    empty: int = 0
    unparsable: int = 0
    illegal: int = 0
    refused: int = 0
    provider_failures: int = 0
    reviewed_moves: int = 0
    centipawns_lost: int = 0
    mistakes: int = 0
    blunders: int = 0


@dataclass(slots=True)
class SideRecord:
    player: str
    configuration: str
    totals: Totals


@dataclass(slots=True)
class GameRecord:
    id: int
    number: int
    pair: int
    white: SideRecord
    black: SideRecord
    result: Result
    termination: str
    opening: str
    start_fen: str
    final_fen: str
    plies: int
    # White's lead at the end: in pawns of material and, once reviewed, in the engine's centipawns.
    material: int
    evaluation: int | None
    first_fallback: Literal["white", "black"] | None
    # In UCI. The report does not need them, so only an exported bundle has them.
    moves: str = ""

    @property
    def capped(self) -> bool:
        return self.termination == "move_limit"

    @property
    def tainted(self) -> bool:
        return self.first_fallback is not None or self.termination == "forfeit"


@dataclass(slots=True)
class Terms:
    id: int
    status: str
    ending: str
    games_planned: int
    protocol: str
    hints: str
    max_moves: int
    start: str
    on_invalid: str
    seed: int
    budget_usd: float | None
    # The Elo bounds of the sequential test, if there is one, and the last pair that it has seen.
    sprt: tuple[float, float] | None
    sprt_pairs: int
    versions: dict[str, Any] = field(default_factory=dict)


@dataclass(slots=True)
class Bundle:
    format: Format
    match: Terms
    # Names by slug. Results are stated for the earlier player.
    players: dict[str, str]
    games: list[GameRecord]
    # What each model's trial calls took, by slug.
    preflight: dict[str, Totals] = field(default_factory=dict)
