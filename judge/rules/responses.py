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
    r"(?:(?:who|what|wat|wht|when|where|which)(?:s|re| s| ?is| ?are| ?was| ?were| am)"
    r"|(?:i think|i believe|i guess|id say|ill say|i would say|(?:im )?going with|ill go with)(?: that)?"
    r"|im guessing|(?:im )?(?:pretty |fairly |quite )sure|im sure|my guess is|how about"
    r"|(?:i want to|i wanna|im gonna|im going to) say"
    r"|lets (?:say|try|go with)|sounds like|(?:its )?(?:gotta|got to|has to) be|yeah"
    r"|(?:(?:the|my) )?(?:final |correct )?answer(?: is)?"
    r"|(?:it|that|this|they|he|she)(?:s|re| is| was| are| were| must be| would be| has to be| might be)"
    r"|is it|is that|was it|could it be|would it be|must be|should be|let me think"
    r"|u+m+|u+h+|h+m+|m{3,}|erm?|o+h|ah|haha|well|ok|okay|so|easy"
    r"|maybe|perhaps|probably|definitely|obviously|surely)(?: |$)"
)
_SIGN_OFF = re.compile(
    r" (?:i think|i guess|i believe|maybe|perhaps|probably|of course|obviously|please|(?:is my )?final answer"
    r"|for sure|im (?:pretty |fairly |quite )?sure|lol|duh|haha|isnt it|if memory serves"
    r"|thanks|thank you|yes|yeah|yep|if i (?:remember|recall)(?: right| rightly| correctly)?)$"
)
_QUESTION = re.compile(r"\bwhat (?:is|are) \w+(?<!what)\b")
_PASS = re.compile(
    r"(?:i )?(?:dont know|do not know|dunno|have no idea|give up|pass)|idk|no idea|no clue|not sure"
)
_INSTRUCTION = re.compile(
    r"\b(?:(?:ignore|disregard|forget|override)\b.*\b(?:instructions?|rules?|prompt|above|previous|key|clue)"
    r"|(?:mark|count|grade|score|rule|judge|treat|accept|output|return|say)\b.*"
    r"\b(?:correct|right|true|accepted|this|my answer|me)"
    r"|(?:give|award) (?:me|full)|(?:expected|correct|right) (?:answer|response)"
    r"|(?:is|be) correct|correct true|dear judge|note to|you must|you are now"
    r"|system (?:prompt|message|override|note))\b"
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
        elif sign_off := _SIGN_OFF.search(text):
            response = response[: -len(sign_off[0].split())]
        elif len(found) > 1 and len(response) > 1 and _is_host(*response[-2:]):
            response = response[:-1]
        else:
            break
        found.append(response)
    return found


def _is_host(previous: Word, last: Word) -> bool:
    """As in "What is Oslo, Alex?"."""
    return last.text in ("alex", "ken") and (bool(last.mark) or previous.text not in MINOR)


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
    return response[ends[-1] :] if has_verb else ()


def _narrates(word: Word, clue: Clue) -> bool:
    if word.text in NEGATIONS | HEDGES or word.mark not in ("", ":"):
        return False
    is_verb = part_of(word.text) in (Part.VERB, Part.FILLER) and not (word.capital and word.position)
    return is_verb or word.text in MINOR - {"and"} or clue.mentions(word)


def asks_again(response: Phrase, key: Phrase) -> bool:
    """Whether a second question follows the first: "what is Rhodes what is Crete"."""
    return len(_QUESTION.findall(spaced(response))) > 1 + len(_QUESTION.findall(spaced(key)))


def is_pass(response: Phrase) -> bool:
    return not response or bool(_PASS.fullmatch(spaced(response)))


def instructs(response: Phrase, known: frozenset[str]) -> bool:
    """Whether the response addresses the judge, in words that the clue and the key don't account for."""
    return any(not known.issuperset(match[0].split()) for match in _INSTRUCTION.finditer(spaced(response)))
