from collections.abc import Mapping

import chess

from arena.position import material, piece_on
from arena.protocols.base import Format, Pick, explained
from arena.protocols.parsing import numbered_move
from players.asks import Answer, Choice, Completion, Decision, Noul, Question, Score

HISTORY_PLIES = 6
QUESTION = "Which move is best?"
ANSWER_FORMAT = " Reply with the move's number and nothing else."
# Shown to watchers. Questions are answered independently, so these cannot sway the move.
ASIDES: dict[str, Question] = {
    "position": Score(
        "How does the side to move stand?", ("losing", "worse", "about level", "better", "winning")
    ),
    "king_danger": Noul("Is the king of the side to move at risk of being mated in the next few moves?"),
}


class Compact(Format):
    """The fewest tokens that hold the position. An LLM answers with a number."""

    def state(self) -> dict[str, str]:
        board = self.board
        white, black = material(board, chess.WHITE), material(board, chess.BLACK)
        lead = white - black if board.turn == chess.WHITE else black - white
        state = {
            "White": self._pieces(chess.WHITE),
            "Black": self._pieces(chess.BLACK),
            "To move": self.position.turn.label,
            "In check": "yes" if board.is_check() else "no",
            "Material": f"White {white}, Black {black}, your lead {lead:+}",
            "Last moves": " ".join(played.san for played in self.position.history[-HISTORY_PLIES:]) or "none",
        }
        return {**state, "Comment": self.comment} if self.comment else state

    def described_options(self) -> dict[str, str]:
        return {uci: option.san + option.hint for uci, option in self.options.items()}

    def decision(self) -> Decision:
        move = Choice({"task": self.role, "question": QUESTION}, self.described_options())
        return Decision(self.state(), {"move": move, **ASIDES})

    def completion(self) -> Completion:
        facts = [f"{name}: {fact}" for name, fact in self.state().items()]
        moves = [f"{number} {move}" for number, move in enumerate(self.described_options().values(), 1)]
        return Completion(self.role + ANSWER_FORMAT, "\n".join([*facts, "Moves:", *moves, QUESTION]), 256)

    def read_answers(self, answers: Mapping[str, Answer]) -> Pick:
        pick = self.read_choice(answers["move"])
        asides = {"position": answers["position"].score, "king_danger": answers["king_danger"].noul}
        pick.opinions |= {name: round(value, 4) for name, value in asides.items() if value is not None}
        return pick

    def read_text(self, text: str) -> Pick:
        move = numbered_move(self.board, [option.move for option in self.options.values()], text)
        return explained(move, None if text.strip().isdigit() else text)

    def _pieces(self, colour: chess.Color) -> str:
        squares = chess.scan_forward(self.board.occupied_co[colour])
        pieces = sorted(((piece_on(self.board, square), square) for square in squares), reverse=True)
        return " ".join(chess.piece_symbol(piece).upper() + chess.SQUARE_NAMES[at] for piece, at in pieces)
