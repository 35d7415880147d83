"""Greedy spelling in few round trips.

A host answers each question without sight of the others. So one request asks for the next character
of the current text and of the likeliest texts after it, and the answers are followed as far as they go.
"""

import random
from collections.abc import AsyncIterator, Mapping

from jevpardy.spelling import prompts
from jevpardy.spelling.drafts import OPENING_ODDS, Drafter
from jevpardy.spelling.letters import FULL_ALPHABET, Rules, begin
from jevpardy.spelling.lexicon import english
from jevpardy.spelling.polling import Poll
from jevpardy.spelling.progress import Progress
from players.asks import Choice, Decide, Limits

# `shown` has room for the longest response, so options are never clipped.
RULES = Rules(FULL_ALPHABET, shortest=1, longest=60, shown=70)


async def decode(
    category: str, clue: str, decide: Decide, limits: Limits, rng: random.Random
) -> AsyncIterator[Progress]:
    poll = Poll(prompts.state(category, clue), decide, limits)
    drafter = Drafter(await english(), f"{category} {clue}")
    seed = rng.random()
    known: dict[str, Mapping[str, float]] = {}

    async def look_ahead(start: Mapping[str, float], *also: Choice) -> list[dict[str, float]]:
        drafts, scouts = drafter.plan(start)
        drafts = [text for text in drafts if text not in known]
        # The order of a text's options depends on that text alone, not on when it was drafted.
        steps = [RULES.question(text, random.Random(f"{seed} {text}")) for text in drafts]
        answers = iter(await poll.ask([*steps, *scouts, *also]))
        known.update(zip(drafts, answers, strict=False))
        for scout in scouts:
            drafter.learn(scout, next(answers))
        return list(answers)

    [openings] = await look_ahead(OPENING_ODDS, prompts.opening_question())
    spelling, progress = begin(openings)
    yield progress
    while not RULES.finished(spelling):
        if spelling.text not in known:
            await look_ahead({spelling.text: 1.0})
        spelling, progress = RULES.step(spelling, known[spelling.text])
        yield progress
