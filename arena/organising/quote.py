"""What a match should cost, and how precise a result that buys."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import comb

from arena.bots.heuristics import any_move
from arena.models import Match, Protocol, Side
from arena.position import Position
from arena.refereeing import harness
from arena.stats.elo import precision
from players.formats import usd
from players.models import Player
from players.prices import NANOS_PER_USD, cost_of
from players.providers.base import Usage, provider_for

# Squares and moves break into short tokens, so chess prompts run denser than prose.
CHARACTERS_A_TOKEN = 2.4
DECISION_OVERHEAD_TOKENS = 280
REPLY_TOKENS = {Protocol.BLIND: 70, Protocol.CHOICE: 70, Protocol.SCORE: 330, Protocol.COMPACT: 5}
GUESSED_REASONING_TOKENS = 300
RECENT_GAMES = 50
ENOUGH_MOVES = 100


@dataclass(frozen=True, slots=True)
class MovePrice:
    player: Player
    usd: float
    # How many of its earlier moves the price comes from; 0 when it is worked out from the prompt.
    measured_moves: int = 0

    def __str__(self) -> str:
        basis = f"over its last {self.measured_moves:,} moves" if self.measured_moves else "by estimate"
        return f"{self.player.name} costs {usd(self.usd)} a move, {basis}."


@dataclass(frozen=True, slots=True)
class Quote:
    """Every game is taken to reach the move limit, so games that end sooner cost less."""

    games: int
    pairings: int
    per_game_usd: float
    budget_usd: float | None
    prices: list[MovePrice]

    @property
    def cost_usd(self) -> float:
        return self.games * self.per_game_usd

    @property
    def games_affordable(self) -> int:
        if self.budget_usd is None or self.cost_usd <= self.budget_usd:
            return self.games
        return int(self.budget_usd / self.per_game_usd)

    @property
    def elo_margin(self) -> float | None:
        """Half the 95% interval between two even players, from the games that the budget covers."""
        games = self.games_affordable // self.pairings
        return precision(games) if games else None

    @property
    def shortfall(self) -> str:
        if self.games_affordable == self.games:
            return ""
        covered = (
            f"about {self.games_affordable:,} of them" if self.games_affordable else "less than one game"
        )
        return f"The budget of ${self.budget_usd:g} covers {covered}; the match pauses when it runs out."

    @property
    def sentences(self) -> list[str]:
        games = f"{self.games:,} game{'s' * (self.games != 1)}"
        price = f"about {usd(self.cost_usd)} at the move limit" if self.cost_usd else "nothing"
        sentences = [f"{games} will cost {price}.", *map(str, self.prices)]
        if self.shortfall:
            sentences.append(self.shortfall)
        if self.elo_margin:
            each = " for each pairing" if self.pairings > 1 else ""
            sentences.append(f"That buys a 95% interval of about ±{self.elo_margin:.0f} Elo{each}.")
        return sentences


def quote(match: Match, players: Sequence[Player]) -> Quote:
    """For a match whose terms have been settled. It need not be saved."""
    terms = harness.Terms.of(match)
    prices = {player: _price(player, terms) for player in players if player.is_hosted}
    two_moves = 2 * sum(prices[player].usd for player in players if player in prices) / len(players)
    pairings = comb(len(players), 2)
    games = match.games_per_pairing * pairings
    return Quote(games, pairings, two_moves * match.max_moves, match.budget_usd, list(prices.values()))


def _price(player: Player, terms: harness.Terms) -> MovePrice:
    alike = {f"entry__{name}": value for name, value in harness.configuration(player, terms).items()}
    sides = Side.objects.filter(entry__player=player, unpriced_calls=0, **alike).order_by("-pk")
    recent = list(sides.values_list("moves", "cost_usd")[:RECENT_GAMES])
    moves = sum(count for count, _ in recent)
    if moves >= ENOUGH_MOVES:
        return MovePrice(player, sum(cost for _, cost in recent) / moves, moves)
    nanos = [cost_of(player, _likely_usage(player, terms, position)) or 0 for position in _samples()]
    return MovePrice(player, sum(nanos) / len(nanos) / NANOS_PER_USD)


def _samples() -> Iterator[Position]:
    """Stages of one random game. It keeps more pieces than a real one, so the estimate errs high."""
    position, rng = Position(), random.Random(0)
    while not position.ending(max_moves=50):
        if len(position.history) % 20 == 10:
            yield position
        position.push(any_move(position.board, rng))


def _likely_usage(player: Player, terms: harness.Terms, position: Position) -> Usage:
    question = harness.question_for(player, position, terms, random.Random(0))
    body = provider_for(player).pack(player, question.decision() if player.decides else question.completion())
    # Backslashes only escape the JSON within the JSON, and never reach the model.
    tokens = round(len(json.dumps(body).replace("\\", "")) / CHARACTERS_A_TOKEN)
    if player.decides:
        return Usage(input_tokens=tokens + DECISION_OVERHEAD_TOKENS)
    reasons = player.effort_in_force not in ("", "none") or bool(player.reasoning_room)
    written = REPLY_TOKENS[Protocol(terms.protocol)] + GUESSED_REASONING_TOKENS * reasons
    return Usage(input_tokens=tokens, output_tokens=written)
