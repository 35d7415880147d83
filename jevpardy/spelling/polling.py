"""Puts any number of choice questions, of any length, to a host within that host's limits."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from players.asks import Answer, Choice, Content, Decide, Decision, Limits
from players.local.conventions import NONE_OF_THESE

# Vendors' tokenisers are not public. English averages four bytes a token, and half-written words fewer.
BYTES_PER_TOKEN = 2.5
REQUEST_TOKENS = 300
QUESTION_TOKENS = 30
# Far below the 0.01 that hosts round to: the host's own pick settles ties, and lists of zeros.
PICK_BONUS = 1e-4


def _tokens(content: object) -> int:
    return ceil(len(json.dumps(content, ensure_ascii=False).encode()) / BYTES_PER_TOKEN)


def _question_tokens(question: Choice) -> int:
    return QUESTION_TOKENS + _tokens([question.instructions, question.options])


@dataclass(slots=True)
class Poll:
    """Asks about one state, and keeps a generous estimate of the tokens that it has sent."""

    state: Content
    decide: Decide
    limits: Limits
    tokens: int = 0

    async def ask(self, questions: Sequence[Choice]) -> list[dict[str, float]]:
        """Each question's probabilities, by option, in one round trip."""
        requests = self._pack(questions)
        self.tokens += self._size(requests)
        replies = await self._all_at_once([Decision(self.state, request) for request in requests])
        merged: defaultdict[int, dict[str, float]] = defaultdict(dict)
        for request, reply in zip(requests, replies, strict=True):
            for name, question in request.items():
                merged[int(name.partition("_")[0][1:])].update(_probabilities(question, reply[name]))
        return [
            {option: merged[number][option] for option in question.options}
            for number, question in enumerate(questions)
        ]

    def quote(self, questions: Sequence[Choice]) -> int:
        """What asking these would add to `tokens`."""
        return self._size(self._pack(questions))

    async def _all_at_once(self, decisions: list[Decision]) -> list[Mapping[str, Answer]]:
        if len(decisions) == 1:
            return [await self.decide(decisions[0])]
        calls = [asyncio.ensure_future(self.decide(decision)) for decision in decisions]
        try:
            return await asyncio.gather(*calls)
        finally:
            for call in calls:
                call.cancel()
            await asyncio.gather(*calls, return_exceptions=True)

    def _overhead(self) -> int:
        return REQUEST_TOKENS + _tokens(self.state)

    def _size(self, requests: list[dict[str, Choice]]) -> int:
        return sum(self._overhead() + sum(map(_question_tokens, request.values())) for request in requests)

    def _pack(self, questions: Sequence[Choice]) -> list[dict[str, Choice]]:
        room = self.limits.tokens - self._overhead()
        requests: list[dict[str, Choice]] = []
        used = 0
        for number, question in enumerate(questions):
            for part, shortlist in enumerate(self._split(question, room)):
                size = _question_tokens(shortlist)
                if not requests or used + size > room or len(requests[-1]) == self.limits.questions:
                    requests.append({})
                    used = 0
                requests[-1][f"q{number}_{part}"] = shortlist
                used += size
        return requests

    def _split(self, question: Choice, room: int) -> Iterator[Choice]:
        """A list that is too long becomes several, each with a way to say that the answer is in another."""
        if len(question.options) <= self.limits.options and _question_tokens(question) <= room:
            yield question
            return
        options = [item for item in question.options.items() if item[0] != NONE_OF_THESE]
        spare = room - _question_tokens(Choice(question.instructions, {NONE_OF_THESE: None}))
        widest = _tokens(max(options, key=lambda item: len(item[0]) + len(item[1] or "")))
        lists = ceil(len(options) / max(1, min(self.limits.options - 1, spare // (widest + 1))))
        for first in range(lists):
            yield Choice(question.instructions, {**dict(options[first::lists]), NONE_OF_THESE: None})


def _probabilities(question: Choice, answer: Answer) -> dict[str, float]:
    # Rounding drops float noise, which would otherwise decide ties.
    return {
        option: round(answer.probabilities.get(option, 0.0), 6) + PICK_BONUS * (option == answer.choice)
        for option in question.options
    }
