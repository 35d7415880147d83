"""A clue as plain data, on its way between a file and the database."""

import re
import unicodedata
from dataclasses import dataclass
from hashlib import blake2b

from judge.text import normalise

VALUES = (100, 200, 300, 400, 500)
MAX_KEY = 64
MAX_CATEGORY = 120
MAX_CLUE = 1000
MAX_ANSWER = 200

_OPTIONAL_PART = re.compile(r"\([^()]*\)")
# Control characters, lone surrogates, zero-width spaces and stray byte-order marks.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\ufeff\ud800-\udfff]")


@dataclass(slots=True)
class Entry:
    key: str
    category: str
    value: int
    clue: str
    answer: str
    accepted: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()
    status: str = ""

    @property
    def content_hash(self) -> int:
        """Covers everything that a curator can edit but the status."""
        answers = (self.answer, sorted(self.accepted), sorted(self.rejected))
        return stable_hash(repr((self.category, self.value, self.clue, answers)))


def tidy(text: str) -> str:
    """All text in the bank is one line in this form, however it arrived."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def stable_hash(text: str) -> int:
    """A number that fits a database's big integer, and is the same on every machine."""
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)


def hash_text(text: str) -> int:
    return stable_hash(text.casefold())


def core_answer(answer: str) -> str:
    """What a player has to say: "(Simón) Bolívar" gives "bolivar"."""
    return normalise(_OPTIONAL_PART.sub(" ", answer)) or normalise(answer) or answer


def hash_answer(answer: str) -> int:
    return stable_hash(core_answer(answer))
