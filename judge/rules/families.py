"""Clues that ask for one member of a family, so that the surname alone settles nothing."""

import re

from judge import lexicon
from judge.text import Phrase, Word, spaced

_KIN = r"(?:son|daughter|child|brother|sister|twin)"
_PICKS = re.compile(
    r"\b(?:brothers|sisters|siblings|twins|spouses|cousins|families|same surname|married (?:couple|pair)"
    r"|father (?:and )?son|husband and wife|mother and daughter|of the married)\b"
    r"|^of the (?:2|(?:\w+ ){0,3}(?:couple|pair))\b|\bin \w+s family\b"
    r"|(?:^| member | 1 )of (?:\w+ ){1,3}(?:family|clan|dynasty|sons|daughters)\b"
    r"|^(?:eldest|oldest|youngest) of\b"
    r"|^in (?:a|this|the) (?:\w+ )?family\b"
    r"|\bthis (?:\w+ )?(?:brother|sister|twin)\b"
    # "The silent brother", but not "her brother wrote this" or "a sister city".
    r"|\b(?:the|younger|older|elder|youngest|oldest|eldest) (?:\w+ ){0,3}(?<!his )(?<!her )"
    r"(?:brother|sister|sibling|twin)\b(?! of| cit)"
)
_OWNED = re.compile(rf"(?:\w+ )?{_KIN}\b")
_OWNER_FOLLOWS = re.compile(rf"\b{_KIN} of$")


def picks_a_relative(clue: Phrase) -> bool:
    return bool(_PICKS.search(spaced(clue))) or any(_is_parent(clue, at) for at in range(len(clue)))


def _is_parent(clue: Phrase, at: int) -> bool:
    """Whoever goes by a forename alone, as in "Graham's son", shares the answer's surname."""
    word = clue[at]
    if not word.capital or any(_continues_name(other, word) for other in clue[max(0, at - 1) : at + 2]):
        return False
    is_kin = (
        _OWNED.match(spaced(clue[at + 1 : at + 3]))
        if word.owner
        else _OWNER_FOLLOWS.search(spaced(clue[max(0, at - 2) : at]))
    )
    name = word.text[:-1] if word.owner else word.text
    is_couple = spaced(clue[at + 1 : at + 2]) == "and"
    return bool(is_kin) and (is_couple or lexicon.is_given_name(name) or not lexicon.is_listed(name))


def _continues_name(other: Word, word: Word) -> bool:
    return (
        other is not word
        and other.capital
        and not other.mark
        and bool(other.position or lexicon.is_name(other.text))
    )
