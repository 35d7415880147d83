"""The ways in which a call can go wrong, by name."""

from dataclasses import dataclass, field

# The provider's fault, and worth a retry. "hang" is one too, but lasts until the caller gives up.
PASSING = ("rate_limit", "overloaded", "server_error", "bad_gateway", "disconnect", "error_in_200", "garbage")
LASTING = ("bad_key", "no_credit", "bad_request")
# The model's fault, and billed. "starved" spends the whole cap on hidden reasoning.
# System One writes no text: "illegal" picks an option never offered, and the others leave an answer out.
BAD_REPLIES = ("truncated", "starved", "empty", "unparsable", "illegal", "refused")
KNOWN = {None, "hang", *PASSING, *LASTING, *BAD_REPLIES}


@dataclass
class Raw:
    """An exact HTTP reply, given as bytes or as something to write as JSON."""

    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


class Refusal(Exception):
    """A request that the vendor would refuse."""

    def __init__(self, status, message, code=None, param=None):
        self.status, self.message, self.code, self.param = status, message, code, param


def refuse_unless(condition, message, status=400, **details):
    if not condition:
        raise Refusal(status, message, **details)


def refusal_for(fault, vendor, key):
    match fault:
        case "rate_limit":
            return Refusal(429, "Rate limit reached.", "rate_limit_exceeded")
        case "overloaded":
            return Refusal(
                529 if vendor in ("typesafe", "anthropic") else 503, "Overloaded.", "system_overloaded"
            )
        case "server_error":
            return Refusal(500, "Something went wrong on our side.", "server_error")
        case "error_in_200":
            return Refusal(200, "The upstream provider failed.", "server_error")
        case "bad_key":
            return Refusal(401, f"Incorrect API key provided: {key}", "authentication_error")
        case "no_credit" if vendor == "openai":
            return Refusal(429, "You have no credit left.", "insufficient_quota")
        case "no_credit":
            return Refusal(402, "You have no credit left.", "billing_error")
        case "bad_request":
            return Refusal(400, "Unknown model.", "api_usage_error")
    return None
