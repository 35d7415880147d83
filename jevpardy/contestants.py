"""An AI's response to a clue, for the race and the quiz alike. It sees the category and the clue, no more."""

import random
import re
from collections.abc import AsyncIterator, Mapping
from dataclasses import replace

from jevpardy.spelling import DECODERS, Progress, prompts, small_model
from players import gateway
from players.asks import Answer, Completion, Decision
from players.calls import CallContext, CallFailed
from players.local.conventions import EXAMPLES, few_shot
from players.models import Outcome, Player

# Below this confidence a response is likelier to lose a clue's value than to win it.
SURE_ENOUGH = 0.4
# Raise it when a change to the prompts or the decoders changes how well contestants play.
PROMPT_VERSION = 1
LONGEST_RESPONSE = 120
LONGEST_REPLY_TOKENS = 48
UNSURE = re.compile(r"\(unsure\)\.?", re.IGNORECASE)
INSTRUCTIONS = (
    f"{prompts.TASK} Reply with the response to the last clue and nothing else, on one line. "
    'Always give your best guess. If it is more likely wrong than right, add "(unsure)" after it.'
)


def spells(player: Player) -> bool:
    """Whether it needs a decoder. The local model can do both, so it has a player for each."""
    return player.decides and player.slug != "local-llm"


def settings_of(player: Player) -> str:
    """What belongs in a rated contestant's identity, besides its decoder and its pace."""
    settings = [f"{name} {value}" for name, value in player.settings_in_force.items()]
    return ", ".join([*settings, f"prompt {PROMPT_VERSION}"])


async def respond(
    player: Player, decoder: str, category: str, clue: str, context: CallContext
) -> AsyncIterator[Progress]:
    """Yields the response as it forms. Without a decoder the player writes it, in one piece.

    Requests, tokens, cost and seconds add up in `context.tally`. Raises CallFailed.
    """
    if not decoder:
        yield await _write(player, category, clue, context)
        return

    async def decide(decision: Decision) -> Mapping[str, Answer]:
        if player.is_local:
            decision = replace(decision, state=small_model.state(category, clue))
        reply = await gateway.ask(player, decision, context)
        if reply.outcome != Outcome.OK:
            raise CallFailed(f"{player.name} gave no answer.", reply.outcome)
        return reply.answers

    async for progress in DECODERS[decoder](category, clue, decide, player.limits, random.Random()):
        yield progress


async def _write(player: Player, category: str, clue: str, context: CallContext) -> Progress:
    if player.is_local:
        request = Completion("", few_shot(small_model.state(category, clue)), LONGEST_REPLY_TOKENS)
    else:
        shown = {EXAMPLES: prompts.WORKED_EXAMPLES, "category": category, "clue": clue}
        request = Completion(INSTRUCTIONS, few_shot(shown), LONGEST_REPLY_TOKENS)
    reply = await gateway.ask(player, request, context)
    line = reply.text.strip().partition("\n")[0].removeprefix("Response:").replace("**", "")
    response = UNSURE.sub("", line).strip()[:LONGEST_RESPONSE]
    if reply.outcome != Outcome.OK or not response:
        outcome = Outcome.EMPTY if reply.outcome == Outcome.OK else reply.outcome
        raise CallFailed(f"{player.name} gave no response: {str(outcome.label).lower()}.", outcome)
    if reply.confidence is None:
        return Progress(response, (), 0.0 if UNSURE.search(reply.text) else 1.0)
    # A whole answer's probability is small even when it is right. This root is on the spellers' scale.
    return Progress(small_model.as_response(response), (), reply.confidence**0.25)
