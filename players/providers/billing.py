"""What several vendors' `usage` objects have in common."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

Count = Annotated[int, BeforeValidator(lambda count: count or 0), Field(ge=0, le=10**8)]
_Dollars = Annotated[float, Field(ge=0, le=10_000)]


class TokenDetails(BaseModel):
    cached_tokens: Count = 0
    cache_write_tokens: Count = 0
    reasoning_tokens: Count = 0


class _Upstream(BaseModel):
    upstream_inference_cost: _Dollars


class _Bill(BaseModel):
    cost: _Dollars
    is_byok: bool | None = None
    cost_details: Any = None


def billed_by_openrouter(usage: Any) -> float:
    """Raises ValueError if the reply does not say."""
    bill = _Bill.model_validate(usage)
    # On the account's own key for a vendor, `cost` is only OpenRouter's fee, and the vendor bills the rest.
    upstream = _Upstream.model_validate(bill.cost_details).upstream_inference_cost if bill.is_byok else 0
    return bill.cost + upstream
