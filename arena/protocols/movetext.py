from collections.abc import Mapping
from dataclasses import replace

import chess

from arena.models import Colour
from arena.protocols.base import Pick
from arena.protocols.choice import Choose
from players.asks import Answer, Choice, Decision

HISTORY_PLIES = 40


class Movetext(Choose):
    """`choice` for the local model, which is too small for a board and too slow for a list of moves.

    It continues the game's score. Its rated entry says that it had a prompt of its own.
    """

    def decision(self) -> Decision:
        recent = self.position.history[-HISTORY_PLIES:]
        score = [played.numbered if played.colour == Colour.WHITE else played.san for played in recent]
        mover = "White" if self.board.turn == chess.WHITE else "Black"
        moves = dict.fromkeys(option.san for option in self.options.values())
        state = " ".join(["A chess game:", *score])
        return Decision(state, {"move": Choice(f"What is {mover}'s next move?", moves)})

    def read_answers(self, answers: Mapping[str, Answer]) -> Pick:
        uci_of = {option.san: uci for uci, option in self.options.items()}
        answer = answers["move"]
        by_uci = {uci_of[san]: p for san, p in answer.probabilities.items()}
        return self.read_choice(replace(answer, choice=uci_of[str(answer.choice)], probabilities=by_uci))
