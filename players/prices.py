"""What a call costs: at an admin's prices if there are any, else at those that genai-prices lists."""

from __future__ import annotations

from datetime import UTC, datetime
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from players.asks import Ask, Completion

if TYPE_CHECKING:
    from genai_prices.types import ModelInfo

    from players.models import Player
    from players.providers.base import Usage

# Money is kept in whole nanodollars, so that sums are exact on every database.
NANOS_PER_USD = 10**9
NANOS_PER_TOKEN_AT_A_DOLLAR_A_MILLION = 1000
# What vendors wrap around a request, at most. Jev's is about 280.
REQUEST_OVERHEAD_TOKENS = 400


class Rates(NamedTuple):
    """Dollars for a million tokens."""

    input: float
    output: float
    cached: float
    cache_write: float


def has_price(player: Player) -> bool:
    return player.input_price is not None or _listed(player.spec.price_list, player.model) is not None


def rates_for(player: Player, input_tokens: int = 0, at: datetime | None = None) -> Rates | None:
    """Some vendors charge more for long prompts, or at some hours."""
    given: list[float | None]
    if not player.is_hosted:
        given = [0, 0, 0, 0]
    elif player.input_price is not None:
        given = [player.input_price, player.output_price, player.cached_price, player.cache_write_price]
    elif model := _listed(player.spec.price_list, player.model):
        listed = vars(model.get_prices(at or datetime.now(UTC)))
        names = "input_mtok", "output_mtok", "cache_read_mtok", "cache_write_mtok"
        given = [_in_tier(listed.get(name), input_tokens) for name in names]
    else:
        return None
    fresh, output = given[0] or 0, given[1] or 0
    return Rates(fresh, output, *(fresh if rate is None else rate for rate in given[2:]))


def cost_of(player: Player, usage: Usage, at: datetime | None = None) -> int | None:
    """In nanodollars, or None when the price is unknown."""
    if (rates := rates_for(player, usage.input_tokens, at)) is None:
        return None
    fresh = max(0, usage.input_tokens - usage.cached_tokens - usage.cache_write_tokens)
    return _nanos(
        fresh * rates.input
        + usage.cached_tokens * rates.cached
        + usage.cache_write_tokens * rates.cache_write
        + usage.output_tokens * rates.output
    )


def most_it_can_cost(player: Player, ask: Ask, request_bytes: int, at: datetime | None = None) -> int:
    # No tokeniser makes more than one token of a byte.
    input_tokens = request_bytes + REQUEST_OVERHEAD_TOKENS
    if (rates := rates_for(player, input_tokens, at)) is None:
        raise LookupError(f"{player.name} has no known price.")
    # A decision has no cap, but its answers are about as long as its questions.
    output_tokens = player.token_cap(ask) if isinstance(ask, Completion) else input_tokens
    return _nanos(
        input_tokens * max(rates.input, rates.cached, rates.cache_write) + output_tokens * rates.output
    )


def _nanos(tokens_times_rates: float) -> int:
    return round(tokens_times_rates * NANOS_PER_TOKEN_AT_A_DOLLAR_A_MILLION)


@lru_cache(maxsize=256)
def _listed(price_list: str, model: str) -> ModelInfo | None:
    if not price_list:
        return None
    import genai_prices

    try:
        listing = genai_prices.calc_price(genai_prices.Usage(), model, provider_id=price_list)
    except LookupError:
        return None
    units = {unit for unit, price in vars(listing.model_price).items() if price is not None}
    # A free model lists no price at all. One that is billed only by the request or the hour is not free.
    return listing.model if "input_mtok" in units or not units else None


def _in_tier(price: Any, input_tokens: int) -> float | None:
    if hasattr(price, "tiers"):
        price = next((tier.price for tier in reversed(price.tiers) if input_tokens > tier.start), price.base)
    return None if price is None else float(price)
