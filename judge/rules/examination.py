"""A whole case under the rules: the curator's word first, then each form of each answer."""

from dataclasses import dataclass, field

from judge import lexicon
from judge.cases import Case
from judge.rules import responses
from judge.rules.alignment import Alignment
from judge.rules.clues import Clue
from judge.rules.comparison import Comparison
from judge.rules.findings import Finding
from judge.rules.fouls import foul
from judge.rules.keys import Form, Key, read_key
from judge.rules.parts import compare_form
from judge.text import MINOR, Phrase, squashed, words

MAX_RESPONSE = 300  # characters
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
    for finding, key in zip([Finding.EXACT, *[Finding.ACCEPTED] * len(keys)], keys, strict=False):
        for form in key.forms:
            if form.needed == len(form.parts):
                listed.setdefault(squashed(form.words), finding)
    written = [(text[:_MAX_ANSWER], Finding.ACCEPTED) for text in case.answers[1:]]
    written += [(text[:_MAX_ANSWER], Finding.EXACT) for text in case.answers[:1]]
    written += [(text, Finding.REJECTED) for text in refused]
    listed |= {squashed(words(text)) or text.strip(): finding for text, finding in written}
    for text, finding in reversed(written):  # an upheld appeal lists a response with its "What is"
        if finding is not Finding.EXACT and (bare := responses.readings(words(text))[-1]):
            listed.setdefault(squashed(bare), finding)

    typed = [squashed(reading) for reading in readings if reading] or [case.response.strip()]
    return next((listed[text] for text in typed if text in listed), None)


def _by_the_rules(readings: list[Phrase], forms: list[Form], refused: list[str], clue: Clue) -> Examination:
    # Phrasing that the key itself begins with is part of the answer: "It's a Wonderful Life".
    openings = {form.words[0].text for form in forms} - MINOR
    response = next((reading for reading in readings[::-1] if reading[0].text in openings), readings[-1])
    comparisons = _compare_best_reading(forms, response, clue)
    best = comparisons[0]

    def is_answer(piece: Phrase) -> bool:
        piece = responses.readings(piece)[-1] or piece
        return any(compare_form(form, piece, clue).accepts for form in forms)

    finding: Finding | None
    if not best.pairing.is_whole and any(
        Alignment(key, response).is_whole for key in map(words, refused) if key
    ):
        finding = Finding.REJECTED  # a misspelling or a plural of a rejected answer goes with it
    elif responses.instructs(response, clue.vocabulary | {word.text for word in best.pairing.key}):
        finding = Finding.INSTRUCTION
    elif not best.accepts and responses.asks_again(readings[0], best.pairing.key):
        finding = Finding.LIST
    else:
        finding = foul(best, clue, is_answer) or best.finding
    return Examination(finding, clue, comparisons)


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
