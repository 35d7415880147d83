from collections.abc import Mapping
from functools import cached_property

import chess

from arena.models import Fault, Move
from arena.protocols.base import Format, InvalidReply, Pick, explained
from arena.protocols.parsing import final_move, json_object
from players.asks import Answer, Choice, Completion, Decision

QUESTIONS = {
    "piece": "Which piece do you move? To castle, move the king.",
    "square": "Which square does it move to? A pawn that reaches the last rank becomes a queen.",
}


class Blind(Format):
    """Name a piece and a square, with no list of the legal moves and so no hints."""

    @cached_property
    def choices(self) -> dict[str, dict[str, str | None]]:
        own = list(chess.scan_forward(self.board.occupied_co[self.board.turn]))
        self.rng.shuffle(own)
        return {
            "piece": {chess.SQUARE_NAMES[square]: self.name_piece(square) for square in own},
            "square": dict.fromkeys(self.rng.sample(chess.SQUARE_NAMES, 64)),
        }

    def decision(self) -> Decision:
        questions = {
            name: Choice({"task": self.role, "question": question}, self.choices[name])
            for name, question in QUESTIONS.items()
        }
        return Decision(self.state(), questions)

    def completion(self) -> Completion:
        questions = {name: {"question": QUESTIONS[name], "options": self.choices[name]} for name in QUESTIONS}
        fields = {name: {"type": "string", "enum": list(self.choices[name])} for name in QUESTIONS}
        return self.json_completion(questions, fields, 512)

    def read_answers(self, answers: Mapping[str, Answer]) -> Pick:
        piece, square = answers["piece"], answers["square"]
        move = self._move(piece.choice, square.choice)
        sure_of_piece, sure_of_square = (a.probabilities.get(str(a.choice), 0) for a in (piece, square))
        reason = f"The piece on {piece.choice} {sure_of_piece:.0%}; to {square.choice} {sure_of_square:.0%}."
        return Pick(move, reason, Move.Author.ARENA)

    def read_text(self, text: str) -> Pick:
        fields = json_object(text)
        if fields is None:
            return explained(final_move(self.board, text), text)
        return explained(self._move(fields.get("piece"), fields.get("square")), fields.get("reason"))

    def _move(self, origin: object, target: object) -> chess.Move:
        if origin not in chess.SQUARE_NAMES or target not in chess.SQUARE_NAMES:
            raise InvalidReply(Fault.UNPARSABLE, "Give the piece and its destination as squares, such as g1.")
        try:
            return self.board.find_move(chess.parse_square(str(origin)), chess.parse_square(str(target)))
        except chess.IllegalMoveError:
            raise InvalidReply(Fault.ILLEGAL, f"{origin} to {target} is not a legal move here.") from None
