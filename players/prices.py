"""What a call costs, in nanodollars."""

from players.asks import Ask, Completion
from players.models import Player
from players.models.ledger import NANOS_PER_USD
from players.providers.base import Usage

REQUEST_OVERHEAD_TOKENS = 400


def cost_of(player: Player, usage: Usage) -> int | None:
    if not player.is_hosted:
        return 0
    import genai_prices

    billed = genai_prices.Usage(
        input_tokens=usage.input_tokens,
        cache_read_tokens=usage.cached_tokens,
        cache_write_tokens=usage.cache_write_tokens,
        output_tokens=usage.output_tokens,
    )
    try:
        price = genai_prices.calc_price(billed, player.model, provider_id=player.spec.price_list)
    except LookupError:
        return None
    return round(price.total_price * NANOS_PER_USD)


def most_it_can_cost(player: Player, ask: Ask, request: str) -> int | None:
    # No tokeniser makes more than one token of a byte.
    input_tokens = len(request.encode()) + REQUEST_OVERHEAD_TOKENS
    output_tokens = ask.max_tokens if isinstance(ask, Completion) else 0
    return cost_of(player, Usage(input_tokens=input_tokens, output_tokens=output_tokens))
