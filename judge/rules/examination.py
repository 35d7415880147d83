"""A whole case under the rules: the curator's word first, then each form of each answer."""

from dataclasses import dataclass, field

from judge import lexicon
from judge.cases import Case
from judge.rules import responses
from judge.rules.alignment import Alignment
from judge.rules.clues import Clue
from judge.rules.comparison import Comparison, compare, squashed
from judge.rules.findings import Finding
from judge.rules.keys import Form, read_key
from judge.rules.vocabulary import HEDGES, NEGATIONS
from judge.text import MINOR, Phrase, major, split, words

MAX_RESPONSE = 300  # characters
_MAX_TEXT = 2000  # of a clue or an answer; the rest is not read


@dataclass(frozen=True, slots=True)
class Examination:
    finding: Finding | None
    clue: Clue = field(default_factory=Clue)
    comparisons: list[Comparison] = field(default_factory=list)  # the closest first


def examine(case: Case) -> Examination:
    if len(case.response) > MAX_RESPONSE:
        return Examination(Finding.TOO_LONG)
    readings = responses.readings(words(case.response))
    keys = [read_key(answer[:_MAX_TEXT]) for answer in case.answers]
    refused = [*case.rejected, *(text for key in keys for text in key.refused)]
    forms = list(dict.fromkeys(form for key in keys for form in key.forms))
    typed = {squashed(reading) for reading in readings if reading} or {case.response.strip()}

    if not typed.isdisjoint(map(_literal, refused)):
        return Examination(Finding.REJECTED)
    if case.response.strip():
        written = {_literal(answer) for answer in case.answers[:1]}
        written |= {
            squashed(form.words) for key in keys[:1] for form in key.forms if form.needed == len(form.parts)
        }
        if not typed.isdisjoint(written):
            return Examination(Finding.EXACT)
        if not typed.isdisjoint(map(_literal, case.answers[1:])):
            return Examination(Finding.ACCEPTED)
    response = readings[-1]
    if responses.is_pass(response):
        return Examination(Finding.EMPTY)

    clue = Clue(case.category[:_MAX_TEXT], case.clue[:_MAX_TEXT])
    # Phrasing that the key itself begins with is part of the answer: "It's a Wonderful Life".
    openings = {form.words[0].text for form in forms}
    response = next((reading for reading in readings[::-1] if reading[0].text in openings - MINOR), response)
    comparisons = sorted((compare(form, response, clue) for form in forms), key=_closeness, reverse=True)
    if not comparisons:
        return Examination(Finding.OTHER_THING)
    best = comparisons[0]
    if _nearer_to_refused(refused, best.pairing):
        return Examination(Finding.REJECTED)
    return Examination(_foul(best, forms, clue) or best.finding, clue, comparisons)


def _literal(text: str) -> str:
    text = text[:_MAX_TEXT]
    return squashed(responses.readings(words(text))[0]) or text.strip()


def _closeness(comparison: Comparison) -> tuple[bool, float, bool]:
    pairing = comparison.pairing
    return comparison.accepts, 2 * pairing.recall + pairing.precision, comparison.finding is None


def _nearer_to_refused(refused: list[str], best: Alignment) -> bool:
    """A misspelling or a plural of a rejected answer is rejected with it."""
    if (
        not best.missing
        and not best.extra
        and len(best.links) == 1
        and squashed(best.key) == squashed(best.response)
    ):
        return False
    for phrase in filter(None, map(words, refused)):
        pairing = Alignment(phrase, best.response, person=False)
        if not pairing.missing and not pairing.extra and (best.missing or best.extra):
            return True
    return False


def _foul(best: Comparison, forms: list[Form], clue: Clue) -> Finding | None:
    """Ways of being wrong while saying the answer."""
    pairing = best.pairing
    known = clue.vocabulary | {word.text for word in pairing.key}
    if responses.instructs(pairing.response, known):
        return Finding.INSTRUCTION
    if not pairing.found or not pairing.extra:
        return None
    extra = {word.text for word in pairing.extra}
    before, among, after = pairing.around()
    leading = " ".join(word.text for word in before)
    if (extra & NEGATIONS) - (clue.vocabulary if len(extra) > 1 else set()) or leading.endswith(
        ("but", "other than")
    ):
        return Finding.NEGATION

    def wrong(piece: Phrase) -> bool:
        return bool(clue.unsaid(major(piece))) and not any(
            compare(form, piece, clue).accepts for form in forms
        )

    choices = split(pairing.response, HEDGES & extra, "/|")
    if len(choices) > 1 and not any(word.mark in ("/", "|") for word in pairing.key):
        return Finding.HEDGE if any(map(wrong, choices)) else Finding.FULLER
    if best.accepts:
        return None

    items = split(pairing.response, frozenset({"and"}), ",;")
    others = list(filter(wrong, items))
    if len(items) > 1 and not others and any(clue.unsaid(major(item)) for item in items):
        return Finding.FULLER
    if len(others) < len(items) and _are_guesses(others, pairing):
        return Finding.LIST
    return Finding.LIST if _is_run_of_guesses(pairing, clue) else None


def _are_guesses(others: list[Phrase], pairing: Alignment) -> bool:
    """Whether the other items compete with the answer, rather than place or describe it."""
    key = lexicon.entry(pairing.key)
    others = [other for other in others if not lexicon.lies_within(key, lexicon.entry(other))]
    if any(lexicon.are_rivals(key, lexicon.entry(other)) for other in others):
        return True
    joined = any(word.text == "and" for word in pairing.response) and all(
        word.text != "and" for word in pairing.key
    )
    return bool(others) and (
        joined or (len(others) > 1 and not any(word.is_number for other in others for word in other))
    )


def _is_run_of_guesses(pairing: Alignment, clue: Clue) -> bool:
    """Guesses with nothing between them: "red orange green"."""
    extra = clue.unsaid(pairing.extra)
    if any(word.text in MINOR for word in pairing.response[1:]):
        return False
    rivals = sum(
        any(
            lexicon.are_rivals(name, word.text) and not lexicon.lies_within(name, word.text)
            for name in {lexicon.entry(pairing.key), pairing.found[-1].text}
        )
        for word in extra
    )
    return rivals >= 2 or (
        rivals == 1
        and len(extra) == 1
        and not pairing.missing
        and not lexicon.is_listed(lexicon.entry(pairing.response))
    )
