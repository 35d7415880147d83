"""Answers a decision by asking how likely the model is to write each option as its reply."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rapidfuzz.distance import Prefix

from players.asks import Answer, Choice, Decision, Noul, Question, Score
from players.local import prefixes
from players.local.beam import Guess, likeliest_answer
from players.local.conventions import (
    EXAMPLES,
    NONE_OF_THESE,
    OPENINGS,
    SEPARATOR,
    WHOLE_WORDS,
    WRITTEN,
    few_shot,
)
from players.local.engine import LONGEST_PROMPT, Mind, Network, Tokens
from players.local.prompting import as_text, encode_within
from players.local.vocabulary import END, Folding

# Reading is the model's main cost, and it makes little of a long state, so these are tight.
STATE_TOKENS = 160
QUESTION_TOKENS = 96
TOKENS_FOR_ALL_QUESTIONS = 320
FEWEST_QUESTION_TOKENS = 6
LONGEST_OPTION = 120
MOST_OPTIONS_LISTED = 10
# Extra weight for the likeliest whole answer. Without it a speller is lured by "the", with which a
# great many unlikely answers begin.
FAVOURITE_WEIGHT = 8


@dataclass(frozen=True, slots=True)
class Ballot:
    """One question as texts that the reply might start with. An option may have several."""

    targets: dict[str, tuple[str, ...]]
    folding: Folding
    # The text whose probability is shared out, when there is an option for "none of these".
    whole: str | None = None

    def texts(self) -> list[str]:
        return [*(text for texts in self.targets.values() for text in texts), *filter(None, [self.whole])]

    def count(self, found: Mapping[str, float]) -> dict[str, float]:
        votes = {option: sum(found[text] for text in texts) for option, texts in self.targets.items()}
        if self.whole:
            votes[NONE_OF_THESE] = max(0.0, found[self.whole] - sum(votes.values()))
        total = sum(votes.values())
        return {option: vote / total if total else 1 / len(votes) for option, vote in votes.items()}


def decide(mind: Mind, decision: Decision) -> tuple[dict[str, Answer], int]:
    """The answers, and the number of tokens read."""
    network, state, questions = mind.network, decision.state, list(decision.questions.values())
    only_choices = all(isinstance(question, Choice) for question in questions)
    if only_choices and isinstance(state, Mapping) and state.get(EXAMPLES):
        # After worked examples a choice needs no words of its own: its options say it all.
        prompt, openings = encode_within(network, few_shot(state), LONGEST_PROMPT), state.get(OPENINGS, [])
        past_the_answer = network.encode(f" ...{SEPARATOR}".rstrip())
        leads = [past_the_answer if _is_among(question, openings) else () for question in questions]
    else:
        prompt, openings = encode_within(network, f"{as_text(state)}\n", STATE_TOKENS), []
        leads = _leads(network, questions)
    ballots = [_ballot(question, openings) for question in questions]
    searches = [
        prefixes.PrefixSearch(network.vocabularies[ballot.folding], ballot.texts(), lead)
        for ballot, lead in zip(ballots, leads, strict=True)
    ]
    mind.read(prompt)
    guess = Guess(0.0, ()) if all(leads) else likeliest_answer(mind)
    favourite = network.decode(guess.path) + END
    prefixes.run(mind, searches)
    for ballot, search, lead in zip(ballots, searches, leads, strict=True):
        if not lead:
            search.favour(ballot.folding.fold(favourite), FAVOURITE_WEIGHT * guess.probability)
    answers = {
        name: _answer(question, ballot.count(search.found))
        for (name, question), ballot, search in zip(
            decision.questions.items(), ballots, searches, strict=True
        )
    }
    return answers, len(prompt) + sum(map(len, leads))


def _is_among(question: Question, openings: Sequence[str]) -> bool:
    return isinstance(question, Choice) and any(opening in question.options for opening in openings)


def _leads(network: Network, questions: Sequence[Question]) -> list[Tokens]:
    """Each question's words. With many questions, each keeps the stretch where it starts to differ."""
    texts = [_wording(question) for question in questions]
    shared = (
        texts[0][: Prefix.similarity(min(texts), max(texts))].rpartition(" ")[0] if len(texts) > 1 else ""
    )
    opening = encode_within(network, shared, QUESTION_TOKENS)
    cue = network.encode("\nAnswer:")
    if len(texts) == 1:
        return [encode_within(network, texts[0], QUESTION_TOKENS) + cue]
    each = min(QUESTION_TOKENS, max(FEWEST_QUESTION_TOKENS, TOKENS_FOR_ALL_QUESTIONS // len(texts)))
    return [opening + network.encode(text[len(shared) :][: 10 * each])[:each] + cue for text in texts]


def _wording(question: Question) -> str:
    listed: dict[str, Any]
    match question:
        case Score():
            listed = {str(number): level for number, level in enumerate(question.levels)}
        case Noul():
            listed = {"yes": question.if_true, "no": question.if_false}
        case Choice():
            listed = dict(question.options) if len(question.options) <= MOST_OPTIONS_LISTED else {}
    lines = [f"{key}: {meaning}" if meaning else key for key, meaning in listed.items()]
    return "\n".join(["Options:", *lines] if lines else []) + f"\nQuestion: {as_text(question.instructions)}"


def _ballot(question: Question, openings: Sequence[str]) -> Ballot:
    match question:
        case Score():
            options = [str(number) for number in range(len(question.levels))]
            return Ballot({option: (f" {option}",) for option in options}, Folding.EXACT)
        case Noul():
            return Ballot({"yes": (" yes",), "no": (" no",)}, Folding.CASELESS)
    about = question.instructions if isinstance(question.instructions, Mapping) else {}
    written = about.get(WRITTEN)
    options = [option for option in question.options if option != NONE_OF_THESE]
    folding = _folding("".join(options))

    def reply(text: str) -> str:
        opening = next((f"{opening} " for opening in openings if text.startswith(f"{opening} ")), "")
        return folding.fold(f" {text.removeprefix(opening)[:LONGEST_OPTION]}")

    def spellings(option: str) -> tuple[str, ...]:
        text = reply(option)
        if option == written:
            return (text + END,)
        is_word = written is None or about.get(WHOLE_WORDS)
        return (f"{text} ", text + END) if is_word and not text.endswith(END) else (text,)

    whole = reply(written or "") if NONE_OF_THESE in question.options else None
    return Ballot({option: spellings(option) for option in options}, folding, whole)


def _folding(options: str) -> Folding:
    if options != options.lower():
        return Folding.EXACT
    return Folding.CASELESS if any(mark in options for mark in "'-.") else Folding.LETTERS


def _answer(question: Question, probabilities: dict[str, float]) -> Answer:
    """Confidences follow System One's formulas, so that the two can be read alike."""
    if isinstance(question, Noul):
        return Answer(noul=probabilities["yes"])
    best, count = max(probabilities, key=probabilities.__getitem__), len(probabilities)
    rounded = {option: round(p, 6) for option, p in probabilities.items()}
    if isinstance(question, Choice):
        confidence = (count * probabilities[best] - 1) / (count - 1) if count > 1 else 1.0
        return Answer(choice=best, probabilities=rounded, confidence=max(0.0, confidence))
    levels = list(enumerate(probabilities.values()))
    spread = sum(p * abs(level - int(best)) for level, p in levels)
    even_spread = sum(abs(level - (count - 1) / 2) for level in range(count)) / count
    confidence = max(0.0, 1 - spread / even_spread) if even_spread else 1.0
    return Answer(score=sum(level * p for level, p in levels), probabilities=rounded, confidence=confidence)
