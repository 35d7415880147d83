"""The ways to ask for a move. Each puts one question, as a decision or as a completion. No I/O."""

from arena.models import Protocol
from arena.protocols.base import Format
from arena.protocols.blind import Blind
from arena.protocols.choice import Choose
from arena.protocols.compact import Compact
from arena.protocols.score import Rate

# Part of every rated entry: raise it with any change to what a model is sent.
PROMPT_VERSION = 1

FORMATS: dict[str, type[Format]] = {
    Protocol.BLIND: Blind,
    Protocol.CHOICE: Choose,
    Protocol.SCORE: Rate,
    Protocol.COMPACT: Compact,
}
