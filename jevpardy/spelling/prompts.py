"""Everything that a contestant is told. Nothing here comes from the clue bank."""

from typing import Any

from players.asks import Choice
from players.local.conventions import EXAMPLES, WHOLE_WORDS, WRITTEN

TASK = "A trivia quiz. Each clue gets one short, correct response, phrased as a question."

# Out of the way, so that they give no clue away.
WORKED_EXAMPLES = [
    {"category": category, "clue": clue, "response": response}
    for category, clue, response in (
        ("Capitals", "This city is the capital of Slovenia.", "What is Ljubljana?"),
        ("Authors", 'He wrote the novel "The Woman in White".', "Who is Wilkie Collins?"),
        ("In the shed", "Gardeners push this one-wheeled cart.", "What is a wheelbarrow?"),
    )
]

OPENINGS = {
    "what is": "One thing, place, work, number or idea",
    "what are": "Several things",
    "who is": "One person or character",
    "who are": "Several people, or a group",
}


def state(category: str, clue: str) -> dict[str, Any]:
    """The same for every request about a clue, so that a host can keep its work on it."""
    return {"task": TASK, EXAMPLES: WORKED_EXAMPLES, "category": category, "clue": clue}


def opening_question() -> Choice:
    return Choice("How does the correct response begin?", OPENINGS)


def letters_question(written: str, options: list[str]) -> Choice:
    ask = "Which option starts the correct response? Pick the unchanged text only if it is complete."
    return Choice({"ask": ask, WRITTEN: written}, dict.fromkeys(options))


def words_question(written: str, options: list[str]) -> Choice:
    ask = "Which option starts the correct response, or is all of it?"
    return Choice({"ask": ask, WRITTEN: written, WHOLE_WORDS: True}, dict.fromkeys(options))


def verdict_question(responses: list[str]) -> Choice:
    ask = "Which response is correct, complete and spelled right, with nothing added?"
    return Choice(ask, dict.fromkeys(responses))
