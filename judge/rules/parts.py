"""Answers with several parts, which may come in any order but must all be there."""

from itertools import pairwise

from judge import lexicon
from judge.grammar import Part, part_of
from judge.rules.alignment import Alignment
from judge.rules.clues import Clue
from judge.rules.comparison import Comparison, compare
from judge.rules.findings import Finding
from judge.rules.keys import Form
from judge.rules.things import is_other_name
from judge.rules.vocabulary import OPTIONAL
from judge.text import ARTICLES, Phrase, Word, major, split

_JOINERS = frozenset({"and", "plus", "with"})


def compare_form(form: Form, response: Phrase, clue: Clue) -> Comparison:
    if not form.parts:
        return compare(form.words, response, clue)
    pairing = Alignment(form.words, response)
    return Comparison(_compare_parts(form, pairing, clue), pairing)


def _compare_parts(form: Form, pairing: Alignment, clue: Clue) -> Finding | None:
    if pairing.is_whole:
        return Finding.ALL_PARTS
    if pairing.extra and is_other_name(pairing):
        return Finding.OTHER_NAME
    if not pairing.found:
        return None

    offered = split(pairing.response, _JOINERS, ",;/")
    if len(offered) == 1:
        offered = _cut_after_parts(form, offered[0])
    left = list(form.parts)
    strays = []
    for piece in offered:
        if part := next((part for part in left if _gives(part, piece, form, clue)), None):
            left.remove(part)
        elif clue.needed(major(piece)):
            strays.append(piece)
    if len(form.parts) - len(left) >= form.needed:
        return Finding.LIST if strays else Finding.ALL_PARTS

    absent = [
        part for part in left if any(word not in pairing.found for word in clue.needed(major(part))[-1:])
    ]
    too_few = len(form.parts) - len(absent) < form.needed or (
        not pairing.extra and clue.needed(pairing.missing)
    )
    return Finding.MISSING_PART if too_few else None


def _gives(part: Phrase, piece: Phrase, form: Form, clue: Clue) -> bool:
    finding, pairing, _ = comparison = compare(part, piece, clue)
    if finding in (Finding.SURNAME, Finding.AMBIGUOUS):
        # The other parts say who is meant, unless they share the surname: "Orville and Wilbur Wright".
        return not (len(form.parts[0]) == 1 and lexicon.is_given_name(form.words[0].text))
    if comparison.accepts:
        return True
    if part[0].capital and lexicon.is_nickname(part[0].text, piece[0].text) and len(part) == 1:
        return True
    if pairing.missing:  # the key may give a shared last word once: "North and South Dakota"
        return (
            pairing.missing == part[-1:] == form.words[-1:]
            and len(form.parts[0]) < len(part)
            and not pairing.extra
        )
    before, _, after = pairing.around()
    are_forenames = len(before) <= 2 and all(map(_may_be_forename, before))
    with_forename = part[0].capital and are_forenames and not after and not finding
    return with_forename or all(word.text == form.words[-1].text for word in pairing.extra)


def _may_be_forename(word: Word) -> bool:
    is_unknown = not lexicon.is_listed(word.text) and part_of(word.text) is Part.NAME
    return (
        is_unknown
        or len(word.text) == 1
        or word.text in OPTIONAL | ARTICLES
        or lexicon.is_given_name(word.text)
    )


def _cut_after_parts(form: Form, run: Phrase) -> list[Phrase]:
    """Cut a list that was typed without commas after each word that ends a part."""
    ends = {part[-1].text for part in form.parts}
    cuts = [0, *(at + 1 for at, word in enumerate(run[:-1]) if word.text in ends), len(run)]
    return [run[start:end] for start, end in pairwise(cuts)]
