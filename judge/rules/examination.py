"""A whole case under the rules: the curator's word first, then each form of each answer."""

import re
from dataclasses import dataclass, field

from judge import lexicon
from judge.cases import Case
from judge.rules import responses
from judge.rules.alignment import Alignment
from judge.rules.clues import Clue
from judge.rules.comparison import Comparison
from judge.rules.findings import Finding
from judge.rules.fouls import asks_again, instructs, rule_on_extras
from judge.rules.keys import Form, Key, read_key
from judge.rules.parts import compare_form
from judge.text import Phrase, major, spaced, squashed, words

MAX_RESPONSE = 300  # characters
_PHRASING = re.compile(r"[A-Za-z' ]*")  # the phrasing before an answer like "@"
_MAX_WORDS = 40
_MAX_ANSWER, _MAX_CLUE = 300, 2000  # characters; the rest is not read


@dataclass(frozen=True, slots=True)
class Examination:
    finding: Finding | None
    clue: Clue = field(default_factory=Clue)
    comparisons: list[Comparison] = field(default_factory=list)  # the closest first


def examine(case: Case) -> Examination:
    if len(case.response) > MAX_RESPONSE:
        return Examination(Finding.TOO_LONG)
    if not case.response.strip():
        return Examination(Finding.EMPTY)
    readings = responses.readings(words(case.response))
    keys = [read_key(answer[:_MAX_ANSWER]) for answer in case.answers]
    refused = [
        text[:_MAX_ANSWER] for text in (*case.rejected, *(text for key in keys for text in key.refused))
    ]
    if finding := _by_the_letter(case, readings, keys, refused):
        return Examination(finding)
    if responses.is_pass(readings[-1]):
        return Examination(Finding.EMPTY)
    if len(readings[-1]) > _MAX_WORDS:
        return Examination(Finding.TOO_LONG)

    forms = list(dict.fromkeys(form for key in keys for form in key.forms))
    if not forms:  # an answer of symbols alone must be matched exactly
        return Examination(Finding.OTHER_THING)
    return _by_the_rules(readings, forms, refused, Clue(case.category[:_MAX_CLUE], case.clue[:_MAX_CLUE]))


def _by_the_letter(case: Case, readings: list[Phrase], keys: list[Key], refused: list[str]) -> Finding | None:
    """Look the response up as it was typed, then with less and less of its phrasing."""
    listed: dict[str, Finding] = {}
    for at, key in enumerate(keys):
        for form in key.forms:
            if form.needed == len(form.parts):
                listed.setdefault(squashed(form.words), Finding.ACCEPTED if at else Finding.EXACT)
    written = [(text[:_MAX_ANSWER], Finding.ACCEPTED) for text in case.answers[1:]]
    written += [(text[:_MAX_ANSWER], Finding.EXACT) for text in case.answers[:1]]
    written += [(text, Finding.REJECTED) for text in refused]
    listed |= {squashed(words(text)) or text.strip(): finding for text, finding in written}
    for text, ruled in reversed(written):  # a curator may list a response with its "What is"
        if ruled is not Finding.EXACT and (bare := responses.readings(words(text))[-1]):
            listed.setdefault(squashed(bare), ruled)

    # A curator may reject "Invisible Man" for The Invisible Man, so spacing and articles come first.
    literal = {spaced(words(text)) or text.strip(): finding for text, finding in written}
    for reading in filter(None, readings):
        if finding := literal.get(spaced(reading)) or listed.get(squashed(reading)):
            return finding
    symbols = "" if readings[-1] else _PHRASING.sub("", case.response.strip(), count=1).removesuffix("?")
    return literal.get(case.response.strip()) or (literal.get(symbols.strip()) if symbols else None)


def _by_the_rules(readings: list[Phrase], forms: list[Form], refused: list[str], clue: Clue) -> Examination:
    response = _choose_reading(readings, forms)
    comparisons = _compare_best_reading(forms, response, clue)
    best = comparisons[0]

    def is_answer(piece: Phrase) -> bool:
        piece = responses.readings(piece)[-1] or piece
        return any(compare_form(form, piece, clue).accepts for form in forms)

    finding: Finding | None
    if any(_amounts_to(key, best.pairing) for key in map(words, refused) if key):
        finding = Finding.REJECTED
    elif instructs(response, clue.vocabulary | {word.text for word in best.pairing.key}):
        finding = Finding.INSTRUCTION
    elif not best.accepts and asks_again(readings[0], best.pairing.key):
        finding = Finding.LIST
    else:
        finding = rule_on_extras(best, clue, is_answer) or best.finding
    return Examination(finding, clue, comparisons)


def _choose_reading(readings: list[Phrase], forms: list[Form]) -> Phrase:
    """The barest, unless what looked like phrasing is part of the answer: "It's a Wonderful Life"."""
    *fuller, bare = readings
    wanted = {word.text for form in forms for word in major(form.words)} - {word.text for word in bare}
    for reading in reversed(fuller):
        has_more = any(word.text in wanted for word in reading)
        if has_more and any(Alignment(form.words, reading).is_whole for form in forms):
            return reading
    return bare


def _amounts_to(rejected: Phrase, best: Alignment) -> bool:
    """A rejected answer takes with it its misspellings, its plurals and "Mr" before it."""
    pairing = Alignment(rejected, best.response)
    if best.is_whole or pairing.missing:
        return False
    return not pairing.extra or bool(best.missing and best.given and set(best.given) <= set(pairing.given))


def _compare_best_reading(forms: list[Form], response: Phrase, clue: Clue) -> list[Comparison]:
    """Leave out a restatement of the clue, unless it holds the answer or a rival to it."""
    whole = _compare_all(forms, response, clue)
    if not (rest := responses.after_restatement(response, clue)):
        return whole
    shorter = _compare_all(forms, rest, clue)
    pairing = shorter[0].pairing
    hides_guess = any(
        lexicon.are_rivals(pairing.entries[0], word.text) for word in clue.unsaid(response[: -len(rest)])
    )
    return whole if hides_guess or pairing.recall < whole[0].pairing.recall else shorter


def _compare_all(forms: list[Form], response: Phrase, clue: Clue) -> list[Comparison]:
    comparisons = [compare_form(form, response, clue) for form in forms]
    kept = [one for one in comparisons if not _is_outranked(one, comparisons)]
    return sorted(kept, key=_closeness, reverse=True)


def _closeness(comparison: Comparison) -> tuple[bool, float, bool]:
    pairing = comparison.pairing
    return comparison.accepts, 2 * pairing.recall + pairing.precision, comparison.finding is None


def _is_outranked(short: Comparison, comparisons: list[Comparison]) -> bool:
    """Pierre Curie holds the whole of "Curie", but "(Marie) Curie" says who is meant."""
    key = short.pairing.key
    return (
        len(key) == 1
        and 0 < len(short.pairing.extra) <= 2
        and any(other.person and other.pairing.key[-1].text == key[0].text for other in comparisons)
    )
