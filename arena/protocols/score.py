from collections.abc import Mapping

from arena.models import Fault
from arena.protocols.base import Format, InvalidReply, Pick, explained, highest_first, strict_object
from arena.protocols.parsing import json_object
from players.asks import Answer, Completion, Decision, Score

QUESTION = "How good is this move for the side to move?"
LEVELS = (
    "blunder: throws away material or the game",
    "poor: leaves you worse off",
    "fair: changes little",
    "good: leaves you better off",
    "best: mates, wins material or has no equal",
)
TOKENS_A_MOVE = 12


class Rate(Format):
    """Rate every legal move. The highest is played, and the first listed among equals."""

    def decision(self) -> Decision:
        questions = {
            uci: Score({"task": self.role, "question": QUESTION, "move": description}, LEVELS)
            for uci, description in self.described_options().items()
        }
        return Decision(self.state(), questions)

    def completion(self) -> Completion:
        question = {"question": QUESTION, "scale": dict(enumerate(LEVELS)), "moves": self.described_options()}
        scores = strict_object({uci: {"type": "number"} for uci in self.options})
        scores["description"] = "Each move's place on the scale. Decimals are allowed."
        room = 512 + TOKENS_A_MOVE * len(self.options)
        return self.json_completion({"scores": question}, {"scores": scores}, room)

    def read_answers(self, answers: Mapping[str, Answer]) -> Pick:
        pick = self._best({uci: answer.score for uci, answer in answers.items()})
        self.summarise(pick, pick.scores, "{:.2f} of 4")
        return pick

    def read_text(self, text: str) -> Pick:
        fields = json_object(text) or {}
        scores = fields.get("scores")
        return self._best(scores if isinstance(scores, dict) else {}, fields.get("reason"))

    def _best(self, given: Mapping[str, object], reason: object = None) -> Pick:
        scores = {}
        for uci in self.options:
            score = given.get(uci)
            if isinstance(score, bool) or not isinstance(score, int | float) or not 0 <= score < 4.02:
                raise InvalidReply(Fault.UNPARSABLE, f"Every move needs a score from 0 to 4; {uci} has none.")
            # A decision model's mean level is made of rounded figures, so it can land just past the top.
            scores[uci] = min(score, 4)
        ranked = highest_first(scores)
        pick = explained(self.options[next(iter(ranked))].move, reason)
        pick.scores = ranked
        return pick
