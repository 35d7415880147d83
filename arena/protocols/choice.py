from collections.abc import Mapping

from arena.models import Fault
from arena.protocols.base import Format, InvalidReply, Pick, explained
from arena.protocols.parsing import final_move, json_object
from players.asks import Answer, Choice, Completion, Decision

QUESTION = "Which of the legal moves do you play?"


class Choose(Format):
    """Pick one of the legal moves."""

    def decision(self) -> Decision:
        instructions = {"task": self.role, "question": QUESTION}
        return Decision(self.state(), {"move": Choice(instructions, self.described_options())})

    def completion(self) -> Completion:
        questions = {"move": {"question": QUESTION, "options": self.described_options()}}
        return self.json_completion(questions, {"move": {"type": "string", "enum": list(self.options)}}, 512)

    def read_answers(self, answers: Mapping[str, Answer]) -> Pick:
        return self.read_choice(answers["move"])

    def read_text(self, text: str) -> Pick:
        fields = json_object(text)
        if fields is None:
            return explained(final_move(self.board, text), text)
        written = fields.get("move")
        if not isinstance(written, str):
            raise InvalidReply(Fault.UNPARSABLE, "The reply has no move.")
        move = self.options[written].move if written in self.options else final_move(self.board, written)
        return explained(move, fields.get("reason"))
