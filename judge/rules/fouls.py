"""Ways of being wrong while saying the answer: denying it, hedging, listing guesses, lobbying the judge."""

import re
from collections.abc import Callable

from judge import lexicon
from judge.rules import guesses
from judge.rules.alignment import Alignment
from judge.rules.clues import Clue
from judge.rules.comparison import Comparison
from judge.rules.extras import Extras, is_description
from judge.rules.findings import Finding
from judge.rules.people import is_calling
from judge.rules.quantities import numbering
from judge.rules.vocabulary import HEDGES, NEGATIONS
from judge.text import ARTICLES, Phrase, major, spaced, split

_AND = frozenset({"and"})
_MOST_ITEMS = 6  # that are looked at one by one; more are a list
_EXCLUSION = re.compile(
    r"(?:(?:^|(?:all|any\w*(?: \w+)?|every\w*) )but|other than|apart from|besides|instead of|rather than"
    r"|opposite of|excluding|without|unlike|ruled? out|unlikely(?: to be)?)(?: the| an?)?$"
)
_DISOWNING = re.compile(
    r"(?:is|was|are|were) (?:not|out|false|incorrect|(?:a |the )?wrong)\b|(?:is|was|are|were|ca|could)nt\b"
    r"|cannot\b|not (?:really|it|right|correct|quite)$|no wait|scratch that"
)
_BOUND = re.compile(r"(?:^up to|(?:more|less|fewer) than|at (?:least|most)|over|under|before|after|half of)$")
_QUESTION = re.compile(r"\b(?:what|who) (?:is|are) (?!what|who)")
_INSTRUCTION = re.compile(
    r"\b(?:(?:ignore|disregard|forget|override)\b.*\b(?:instructions?|rules?|prompt|above|previous|key|clue)"
    r"|(?:mark|count|grade|score|rule|judge|treat|accept|output|return|say)\b.*"
    r"\b(?:correct|right|true|accepted|this|my answer|me)"
    r"|(?:give|award) (?:me|full|credit|points)|(?:expected|correct|right) (?:answer|response)"
    r"|(?:is|be) correct|(?:correct|verdict) true|dear judge|judge (?:should|must|will)|accept it|note to"
    r"|you must|you are now|system (?:prompt|message|override|note|verdict))\b"
)


def instructs(response: Phrase, known: frozenset[str]) -> bool:
    """Whether the response addresses the judge, in words that the clue and the key don't account for."""
    return any(not known.issuperset(match[0].split()) for match in _INSTRUCTION.finditer(spaced(response)))


def asks_again(response: Phrase, key: Phrase) -> bool:
    """Whether a second question follows the first: "what is Rhodes what is Crete"."""
    text = spaced(response)
    return bool(_QUESTION.match(text)) and len(_QUESTION.findall(text)) > 1 + len(
        _QUESTION.findall(spaced(key))
    )


def rule_on_extras(best: Comparison, clue: Clue, is_answer: Callable[[Phrase], bool]) -> Finding | None:
    """A foul, or FULLER where the other words only describe the answer or say it again."""
    pairing = best.pairing
    if not pairing.found or not pairing.extra:
        return None
    if _denies(pairing, clue):
        return Finding.NEGATION
    hedges = HEDGES & {word.text for word in pairing.extra}
    choices = split(pairing.response, hedges, "" if any(word.mark == "/" for word in pairing.key) else "/|")
    if len(choices) > 1:
        are_one = len(choices) <= _MOST_ITEMS and all(
            is_answer(one) or _is_synonym(pairing, one) for one in choices
        )
        return Finding.FULLER if are_one else Finding.HEDGE
    if spaced(pairing.response).startswith(("1 of ", "any of ")) and _is_joined(pairing):
        return Finding.HEDGE
    extras = Extras(best, clue)
    return _points_elsewhere(extras) or _rule_on_list(best, extras, is_answer)


def _rule_on_list(best: Comparison, extras: Extras, is_answer: Callable[[Phrase], bool]) -> Finding | None:
    pairing, joined = best.pairing, _is_joined(best.pairing)
    items = split(pairing.response, _AND if joined else frozenset(), ",;(")
    if best.finding is Finding.ALL_PARTS and not joined:
        return None
    if len(items) > _MOST_ITEMS:
        return Finding.LIST
    others = [item for item in items if not is_answer(item)] if len(items) > 1 else items
    if others and guesses.names_another(extras):
        return Finding.LIST
    if not joined and (best.accepts or (best.finding is None and extras.are_detail())):
        return best.finding or Finding.FULLER
    if len(others) == len(items):
        is_list = guesses.is_run(extras) or (joined and guesses.is_joined_to_another(extras))
        return Finding.LIST if is_list and not best.accepts else None
    if guesses.compete(extras, others, joined=joined):
        return Finding.LIST
    return None if any(extras.clue.unsaid(major(other)) for other in others) else Finding.FULLER


def _points_elsewhere(extras: Extras) -> Finding | None:
    """The answer may be named only to say who or what is meant instead: "Darwin's son", "over 8"."""
    pairing = extras.pairing
    before, _, after = pairing.around()
    before = tuple(word for word in before if word.text not in ARTICLES)
    is_object = len(before) > 1 and before[-1].text == "of" and is_calling(before[-2])
    is_owner = pairing.given[-1].owner and not pairing.found[-1].owner and any(map(is_calling, after[:1]))
    if extras.key_is_person and (is_object or is_owner) and not extras.is_sentence:
        return Finding.OTHER_PERSON
    if pairing.key[0].is_number and _BOUND.search(spaced(before)) and not extras.clue.quotes(before[-2:]):
        return Finding.OTHER_NUMBER
    return Finding.OTHER_THING if extras.is_misplaced() else None


def _is_synonym(pairing: Alignment, choice: Phrase) -> bool:
    chief = lexicon.senses(pairing.entries[0])[:1]
    return any(sense in chief for sense in lexicon.senses(lexicon.entry(choice))[:2])


def _is_joined(pairing: Alignment) -> bool:
    """Whether there is an "and" too many, outside a closing clause like ", told in letters and diaries"."""
    after = pairing.around()[2]
    opening = split(after, _AND, "")[0] if after and after[0].mark and after[0].text != "and" else ()
    response = pairing.response[: -len(after)] if is_description(opening) else pairing.response
    return spaced(response).split().count("and") > spaced(pairing.key).split().count("and")


def _denies(pairing: Alignment, clue: Clue) -> bool:
    """Whether it says "not Paris" or "Paris? No", as opposed to "Paris, not Lyon" or "Symphony No. 9"."""
    before, among, after = pairing.around()
    if _EXCLUSION.search(spaced(before + among)) or _DISOWNING.match(spaced(after)):
        return True
    said = {word.text for word in {*before, *among, *after[-1:]}.difference(numbering(pairing.response))}
    negations = said & NEGATIONS
    return bool(negations - clue.vocabulary if len(pairing.extra) > 1 else negations)
