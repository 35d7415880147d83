"""Finding the answer in what a contestant typed."""

import re
from itertools import takewhile

from judge import lexicon
from judge.grammar import Part, part_of
from judge.rules.clues import Clue
from judge.rules.vocabulary import HEDGES, NEGATIONS
from judge.text import ARTICLES, MINOR, Phrase, Word, major, spaced, word_set

_COPULAS = word_set("is are was were")
_LEAD_IN = re.compile(
    r"(?:(?:who|what|wat|wht|waht|when|where|which)(?:s|re| s| ?is| ?are| ?was| ?were| am)"
    r"|(?:i think|i believe|i guess|id say|ill say|i would say|(?:im )?going with|ill go with)(?: that)?"
    r"|im guessing|(?:im )?(?:pretty |fairly |quite )sure|im sure|my guess is|how about"
    r"|(?:i want to|i wanna|im gonna|im going to) say"
    r"|lets (?:say|try|go with)|sounds like|(?:its )?(?:gotta|got to|has to) be|yeah|yes"
    r"|(?:(?:the|my) )?(?:final |correct |right )?answer(?: is)?"
    r"|(?:it|that|this|they|he|she)(?:s|re| is| was| are| were| (?:must|would|has to|might|could) be)"
    r"|is it|is that|was it|could it be|would it be|must be|might be|should be|let me think"
    r"|u+m+|u+h+|h+m+|m{3,}|erm?|o+h|ah|haha|well|ok|okay|so|easy"
    r"|(?:no|without a) doubt|none other than|i dont know(?= )|thatd be"
    r"|maybe|perhaps|possibly|probably|definitely|obviously|surely)(?: |$)"
)
_SIGN_OFF = re.compile(
    r" (?:i think|i guess|i believe|maybe|perhaps|probably|of course|obviously|please|(?:is my )?final answer"
    r"|for sure|im (?:pretty |fairly |quite )?sure|lol|duh|haha|isnt it|if memory serves"
    r"|thanks|thank you|yes|yeah|yep|if i (?:remember|recall)(?: right| rightly| correctly)?"
    r"|(?:no|not a|without a) doubt|if im not (?:mistaken|wrong)|i hope|possibly|or something"
    r"|(?:rather than|instead of)(?: (?!but|or )\w+){1,3})$"
)
_PASS = re.compile(
    r"(?:i )?(?:dont know|do not know|dunno|have no idea|give up|pass)|idk|no idea|no clue|not sure"
)


def readings(response: Phrase) -> list[Phrase]:
    """The response as typed, then with each layer of phrasing peeled off. The last is the bare answer.

    All are kept, since an answer may itself begin like a question: "Who's on First?".
    """
    found = [response]
    while response:
        text = spaced(response)
        if lead_in := _LEAD_IN.match(text):
            response = response[len(lead_in[0].split()) :]
        elif response[0].text == "not" and (turn := _turn(response)):
            response = response[turn:]
        elif contrast := _contrast(response):
            response = response[:contrast]
        elif sign_off := _SIGN_OFF.search(text):
            response = response[: -len(sign_off[0].split())]
        elif len(response) > 1 and _is_afterthought(*response[-2:], phrased=len(found) > 1):
            response = response[:-1]
        else:
            break
        found.append(response)
    return found


def _turn(response: Phrase) -> int:
    """Where "not Lyon but Paris" or "not Lyon, it's Paris" comes to its point. 0 if it doesn't."""
    for at, word in enumerate(response[2:6], 2):
        if word.text == "but" and word is not response[-1]:
            return at + 1
        if word.mark in (",", ";") and _LEAD_IN.match(spaced(response[at:])):
            return at
    return 0


def _contrast(response: Phrase) -> int:
    """Where ", not Lyon" begins in "Paris, not Lyon". 0 if there is none, as in "Paris, not really"."""
    at = next((at for at, word in enumerate(response[:-1]) if word.text == "not" and word.mark), 0)
    denied = response[at + 1 :]
    is_thing = not any(word.mark or part_of(word.text) in (Part.FILLER, Part.ADJECTIVE) for word in denied)
    return (
        at if at and len(denied) <= 3 and is_thing and HEDGES.isdisjoint(word.text for word in denied) else 0
    )


def _is_afterthought(previous: Word, last: Word, *, phrased: bool) -> bool:
    """As in "Oslo, right?", "What is Oslo, Alex?" and a model's "<answer>Oslo</answer>"."""
    if last.text in ("alex", "ken"):
        return phrased and (bool(last.mark) or previous.text not in MINOR)
    return (last.mark, last.text) == ("/", "answer") or (
        last.text == "right" and last.mark == "," and previous.text != "left"
    )


def after_restatement(response: Phrase, clue: Clue) -> Phrase:
    """What follows the clue's own words in "The capital of Peru is Lima". Empty if it doesn't begin so."""
    for cut in range(len(response) - 1, 0, -1):
        if response[cut].mark == ":" or response[cut - 1].text in _COPULAS:
            subject = major(response[:cut])
            new = clue.unsaid(subject)
            is_aside = not any(word.text in NEGATIONS | HEDGES or lexicon.is_name(word.text) for word in new)
            if len(new) <= (len(subject) > 2) and is_aside:
                return _after_narration(response[cut:], clue) or response[cut:]
    return _after_narration(response, clue)


def _after_narration(response: Phrase, clue: Clue) -> Phrase:
    """What follows the clue's words and a verb: "Glee premiered in 2009", "he plays the cello"."""
    told = tuple(takewhile(lambda word: _narrates(word, clue), response[:-1]))
    while told and told[-1].text in ARTICLES:
        told = told[:-1]
    ends = [at for at, word in enumerate(told, 1) if part_of(word.text) in (Part.VERB, Part.PREPOSITION)]
    has_verb = any(part_of(word.text) is Part.VERB for word in told[1:])
    return response[ends[-1] :] if has_verb and response[len(told)].text != "out" else ()


def _narrates(word: Word, clue: Clue) -> bool:
    if word.text in NEGATIONS | HEDGES | {"out", "without", "excluding", "unlikely"} or word.mark not in (
        "",
        ":",
    ):
        return False
    is_verb = part_of(word.text) in (Part.VERB, Part.FILLER) and not (word.capital and word.position)
    return is_verb or word.text in MINOR - {"and"} or clue.mentions(word)


def is_pass(response: Phrase) -> bool:
    return not response or bool(_PASS.fullmatch(spaced(response)))
