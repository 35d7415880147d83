"""What every protocol is given and returns, and the wording that they share."""

import json
import random
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import chess

from arena.models import Fault, Hints, Move
from arena.position import Flag, Played, Position, bare_sans, flags, piece_on
from players.asks import Answer, Completion, Decision

# The board holds the position. A longer history would only make each ply dearer than the last.
HISTORY_PLIES = 20
LONGEST_REASON = 1000
ROLE = "You are playing chess. Find the strongest move for the side to move."
FLAG_KEY = " Flags in brackets say what a move does; attacked means that it lands where it can be taken."
REASON = {"type": "string", "description": "Why, in a sentence or two."}


class InvalidReply(Exception):
    """Its text is shown to watchers, and to the model when it is asked again."""

    def __init__(self, fault: Fault, problem: str) -> None:
        super().__init__(problem)
        self.fault = fault


class Option(NamedTuple):
    move: chess.Move
    san: str
    flags: list[Flag]

    @property
    def hint(self) -> str:
        return f" ({', '.join(self.flags)})" if self.flags else ""


@dataclass(slots=True)
class Pick:
    move: chess.Move
    reason: str = ""
    reason_by: str = ""
    probabilities: dict[str, float] = field(default_factory=dict)
    scores: dict[str, float] = field(default_factory=dict)
    opinions: dict[str, float] = field(default_factory=dict)


class Format(ABC):
    """One turn's question. `comment` says what was wrong with the last reply."""

    def __init__(self, position: Position, hints: str, rng: random.Random) -> None:
        self.position = position
        self.board = position.board
        self.hinted = hints == Hints.FLAGS
        self.rng = rng
        self.comment = ""

    @abstractmethod
    def decision(self) -> Decision: ...

    @abstractmethod
    def completion(self) -> Completion: ...

    @abstractmethod
    def read_answers(self, answers: Mapping[str, Answer]) -> Pick: ...

    @abstractmethod
    def read_text(self, text: str) -> Pick: ...

    @property
    def role(self) -> str:
        return ROLE + FLAG_KEY if self.hinted else ROLE

    @cached_property
    def options(self) -> dict[str, Option]:
        """The legal moves by UCI. Models favour the first, so the order is shuffled."""
        moves = list(bare_sans(self.board).items())
        self.rng.shuffle(moves)
        return {
            move.uci(): Option(move, san, flags(self.board, move) if self.hinted else [])
            for move, san in moves
        }

    def state(self) -> dict[str, Any]:
        state = {
            "board": {
                chess.SQUARE_NAMES[square]: self.name_piece(square)
                for square in chess.scan_reversed(self.board.occupied)
            },
            "to_move": self.position.turn.value,
            "last_moves": [_tell(played) for played in self.position.history[-HISTORY_PLIES:]],
        }
        return {**state, "comment": self.comment} if self.comment else state

    def name_piece(self, square: chess.Square) -> str:
        colour = "white" if self.board.occupied_co[chess.WHITE] & chess.BB_SQUARES[square] else "black"
        return f"{colour} {chess.PIECE_NAMES[piece_on(self.board, square)]}"

    def described_options(self) -> dict[str, str]:
        return {
            uci: f"{option.san}: {self.name_piece(option.move.from_square)} {uci[:2]}-{uci[2:4]}{option.hint}"
            for uci, option in self.options.items()
        }

    def json_completion(
        self, questions: dict[str, Any], fields: dict[str, Any], max_tokens: int
    ) -> Completion:
        """The reason comes first, so that it can inform the move."""
        prompt = json.dumps({"state": self.state(), "questions": questions}, separators=(",", ":"))
        return Completion(self.role, prompt, max_tokens, strict_object({"reason": REASON, **fields}))

    def read_choice(self, answer: Answer) -> Pick:
        """Plays `choice`, which need not have the largest of the rounded probabilities."""
        choice = str(answer.choice)
        known = {uci: p for uci, p in answer.probabilities.items() if p > 0}
        pick = Pick(self.options[choice].move, probabilities=highest_first(known))
        if known:
            self.summarise(pick, {choice: 0.0} | pick.probabilities, "{:.0%}")
        if answer.confidence is not None:
            pick.opinions["confidence"] = round(answer.confidence, 4)
        return pick

    def summarise(self, pick: Pick, figures: dict[str, float], style: str) -> None:
        """A decision model writes nothing, so its leading figures stand in for a reason."""
        first, *others = [
            f"{self.options[uci].san} {style.format(figures[uci])}" for uci in list(figures)[:3]
        ]
        pick.reason = f"{first}; next {' and '.join(others)}." if others else f"{first}."
        pick.reason_by = Move.Author.ARENA


def explained(move: chess.Move, reason: object) -> Pick:
    text = reason.strip()[:LONGEST_REASON] if isinstance(reason, str) else ""
    return Pick(move, text, Move.Author.PLAYER if text else "")


def strict_object(fields: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


def highest_first(figures: Mapping[str, float]) -> dict[str, float]:
    """Equals keep their order."""
    return {key: round(figures[key], 4) for key in sorted(figures, key=figures.__getitem__, reverse=True)}


def _tell(played: Played) -> str:
    uci = played.move.uci()
    return f"{played.numbered}: {chess.PIECE_NAMES[played.piece]} {uci[:2]}-{uci[2:4]}"
