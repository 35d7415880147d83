from collections.abc import Mapping
from dataclasses import replace

from arena.models import Colour
from arena.protocols.base import Pick
from arena.protocols.choice import Choose
from players.asks import Answer, Choice, Decision
from players.local.conventions import EXAMPLES

HISTORY_PLIES = 12
# Shows the form of a move until the game has a whole one of its own.
FORM = {"move": 1, "white": "d4", "black": "d5"}


class Movetext(Choose):
    """`choice` for the local model, which is too small for a board and too slow for a list of moves.

    It continues the last few moves, never seeing the position.
    Its rated entry says that it had a prompt of its own.
    """

    def decision(self) -> Decision:
        moves: dict[int, dict[str, object]] = {}
        for played in self.position.history[-HISTORY_PLIES:]:
            moves.setdefault(played.number, {"move": played.number})[played.colour.value] = played.san
        number = self.board.fullmove_number
        so_far = moves.pop(number, {"move": number})
        if self.position.turn == Colour.BLACK:
            so_far.setdefault("white", "...")
        whole = [move for move in moves.values() if "white" in move]
        state = {"title": "A chess game in algebraic notation.", EXAMPLES: whole or [FORM], **so_far}
        options = dict.fromkeys(option.san for option in self.options.values())
        return Decision(state, {"move": Choice("Which move comes next?", options)})

    def read_answers(self, answers: Mapping[str, Answer]) -> Pick:
        uci_of = {option.san: uci for uci, option in self.options.items()}
        answer = answers["move"]
        by_uci = {uci_of[san]: p for san, p in answer.probabilities.items()}
        return self.read_choice(replace(answer, choice=uci_of[str(answer.choice)], probabilities=by_uci))
