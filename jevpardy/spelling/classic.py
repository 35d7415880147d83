"""The original decoder: an opening, then one request for every character."""

import random
from collections.abc import AsyncIterator
from statistics import fmean

from jevpardy.spelling import prompts
from jevpardy.spelling.letters import LOWERCASE, Rules, begin
from jevpardy.spelling.polling import Poll
from jevpardy.spelling.progress import Progress
from players.asks import Decide, Limits

RULES = Rules(LOWERCASE, shortest=3, longest=30, shown=40)
SHUFFLES = 4


async def decode(
    category: str, clue: str, decide: Decide, limits: Limits, rng: random.Random
) -> AsyncIterator[Progress]:
    poll = Poll(prompts.state(category, clue), decide, limits)
    [openings] = await poll.ask([prompts.opening_question()])
    spelling, progress = begin(openings)
    yield progress
    while not RULES.finished(spelling):
        shuffles = await poll.ask([RULES.question(spelling.text, rng) for _ in range(SHUFFLES)])
        averaged = {option: fmean(shuffle[option] for shuffle in shuffles) for option in shuffles[0]}
        spelling, progress = RULES.step(spelling, averaged)
        yield progress
