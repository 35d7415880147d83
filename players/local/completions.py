"""Writes a completion: one line of text, or JSON whose fields are each a question."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from players.asks import Answer, Choice, Completion, Decision, Noul, Question
from players.local.beam import likeliest_answer
from players.local.decisions import STATE_TOKENS, decide
from players.local.engine import LONGEST_PROMPT, Mind, Tokens
from players.local.prompting import encode_within

LONGEST_REPLY = 32
# For a number whose schema gives no range.
DEFAULT_RANGE = (0, 4)
MOST_NUMBERS = 100


@dataclass(frozen=True, slots=True)
class Written:
    text: str
    input_tokens: int
    output_tokens: int
    cut_short: bool = False
    # The probability of the answer with which the text begins.
    confidence: float | None = None


def complete(mind: Mind, completion: Completion) -> Written:
    document = f"{completion.system}\n\n{completion.prompt}".strip()
    if completion.schema:
        answers, read = decide(mind, Decision(document, dict(_questions(completion.schema, "answer"))))
        text = json.dumps(_fill(completion.schema, "answer", answers))
        return Written(text, read, len(mind.network.encode(text)))
    # Continuing a document works far better at this size than the chat template does.
    if document.endswith(":"):
        prompt = encode_within(mind.network, document, LONGEST_PROMPT)
    else:
        prompt = encode_within(mind.network, f"{document}\nAnswer:", STATE_TOKENS)
    return _write_line(mind, prompt, min(completion.max_tokens, LONGEST_REPLY))


def _write_line(mind: Mind, prompt: Tokens, most_tokens: int) -> Written:
    mind.read(prompt)
    confidence, path = likeliest_answer(mind, most_tokens)
    ended = False
    while not ended and len(path) < most_tokens:
        token = int(mind.after([path])[path].argmax())
        ended = "\n" in mind.network.texts[token]
        path += (token,)
    text = mind.network.decode(path).partition("\n")[0].strip()
    return Written(text, len(prompt), len(path), cut_short=not ended, confidence=confidence)


def _values(schema: Mapping[str, Any]) -> dict[str, Any]:
    """What a field may hold, by how it is written. Empty when that is not a short list."""
    if schema.get("type") in ("integer", "number") and "enum" not in schema:
        low = int(schema.get("minimum", DEFAULT_RANGE[0]))
        high = int(schema.get("maximum", low + DEFAULT_RANGE[1]))
        return {str(number): number for number in range(low, high + 1)[:MOST_NUMBERS]}
    return {str(value): value for value in schema.get("enum", ())}


def _questions(schema: Mapping[str, Any], name: str) -> Iterator[tuple[str, Question]]:
    for key, field in schema.get("properties", {}).items():
        yield from _questions(field, f"{name} {key}")
    if schema.get("type") == "boolean":
        yield name, Noul(name)
    elif values := _values(schema):
        yield name, Choice(name, dict.fromkeys(values))


def _fill(schema: Mapping[str, Any], name: str, answers: Mapping[str, Answer]) -> Any:
    """Free text, such as the reason for a move, is left empty: the model has none worth the wait."""
    if name in answers:
        answer = answers[name]
        return _values(schema)[str(answer.choice)] if answer.noul is None else answer.noul >= 0.5
    if schema.get("type") == "object":
        return {key: _fill(field, f"{name} {key}", answers) for key, field in schema["properties"].items()}
    return [] if schema.get("type") == "array" else ""
