"""The clue as the local model is shown it. Too small for instructions, it does best with plain questions."""

import re
from typing import Any

from jevpardy.spelling import prompts
from players.local.conventions import EXAMPLES, OPENINGS, SEPARATOR

POINTER = re.compile(r"\b(?:this (many|much)|this|these)\b", re.IGNORECASE)

# Out of the way, so that they give no clue away.
WORKED_EXAMPLES = (
    ("This city is the capital of Slovenia", "what is", "Ljubljana"),
    ('This Victorian author wrote the novel "The Woman in White"', "who is", "Wilkie Collins"),
    ("Gardeners push this one-wheeled cart, heaped with weeds", "what is", "a wheelbarrow"),
    ("Blood drains from the head through these veins of the neck", "what are", "the jugulars"),
    ("There are this many chains in a mile", "what is", "eighty"),
    ("Sickle in hand, this Gaulish druid brews his village a magic potion", "who is", "Getafix"),
    ("Mandalay stands on this great river of Myanmar", "what is", "the Irrawaddy"),
    ("Old tankards were made of this gray alloy of tin", "what is", "pewter"),
    (
        "Bogart hunts for a black bird in this 1941 film, and never says please",
        "what is",
        "The Maltese Falcon",
    ),
    ("Players fling a ball from a curved wicker basket in this Basque sport", "what is", "jai alai"),
    ("Always smiling, this small marsupial poses for tourists on Rottnest Island", "what is", "the quokka"),
    ("These Minnesota brothers left no stone unturned when directing Fargo", "who are", "the Coens"),
)


def as_question(category: str, clue: str) -> str:
    """A category is often a pun that misleads it, so it is shown only when the clue points at nothing."""

    def ask(pointer: re.Match[str]) -> str:
        words = f"how {pointer[1]}" if pointer[1] else "which"
        return words.capitalize() if pointer[0].istitle() or not pointer.start() else words

    question, pointers = POINTER.subn(ask, clue.rstrip(". "), count=1)
    if pointers or question.endswith("?"):
        return f"{question.rstrip('?')}?"
    return f"{category}: {question}. Who or what is it?".removeprefix(": ")


def state(category: str, clue: str) -> dict[str, Any]:
    examples = [
        {"question": as_question("", text), "answer": answer, "opening": opening}
        for text, opening, answer in WORKED_EXAMPLES
    ]
    return {
        "task": "Trivia quiz with correct answers.",
        EXAMPLES: examples,
        OPENINGS: list(prompts.OPENINGS),
        "question": as_question(category, clue),
    }


def as_response(line: str) -> str:
    """Puts the opening, which the model writes last, in front."""
    answer, _, opening = line.partition(SEPARATOR)
    return f"{opening.capitalize()} {answer}?" if opening in prompts.OPENINGS else answer
