"""Decoders: ways to get a written response out of a model that can only choose among options."""

from jevpardy.spelling import classic, lookahead, words
from jevpardy.spelling.lexicon import warm_up
from jevpardy.spelling.progress import Decoder, Progress

__all__ = ["DECODERS", "DEFAULT_DECODER", "Decoder", "Progress", "warm_up"]

DECODERS: dict[str, Decoder] = {
    "lookahead": lookahead.decode,
    "classic": classic.decode,
    "words": words.decode,
}
DEFAULT_DECODER = "lookahead"
