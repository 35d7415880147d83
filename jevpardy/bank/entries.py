"""A clue as plain data, on its way between a file and the database."""

import re
import unicodedata
from dataclasses import dataclass
from hashlib import blake2b

from anyascii import anyascii

from jevpardy.bank.responses import among
from judge.text import ARTICLES

VALUES = (100, 200, 300, 400, 500)
MAX_KEY = 64
MAX_CATEGORY = 120
MAX_CLUE = 1000
MAX_ANSWER = 200

_WORD = re.compile(r"[a-z0-9]+")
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

    @property
    def right_but_rejected(self) -> list[str]:
        """The judge would refuse these, though they are the answer or an accepted one."""
        return among(self.rejected, (self.answer, *self.accepted))


def tidy(text: str) -> str:
    """All text in the bank is one line in this form, however it arrived."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def stable_hash(text: str) -> int:
    """A number that fits a database's big integer, and is the same on every machine."""
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)


def hash_text(text: str) -> int:
    return stable_hash(text.casefold())


def words_in(text: str) -> list[str]:
    """Plainer than the judge's reading, as hashes made from these are stored and must not drift."""
    return _WORD.findall(anyascii(text).lower().replace("'", "").replace("&", " and "))


def core_answer(answer: str) -> str:
    """What a player has to say: "(Simón) Bolívar" gives "bolivar"."""
    words = words_in(_OPTIONAL_PART.sub(" ", answer)) or words_in(answer)
    return " ".join(words[1:] if len(words) > 1 and words[0] in ARTICLES else words) or answer


def hash_answer(answer: str) -> int:
    return stable_hash(core_answer(answer))
