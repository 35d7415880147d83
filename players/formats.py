import math


def usd(amount: float | None) -> str:
    """Cents from a dollar up, and two significant figures below: a move can cost $0.000062."""
    if amount is None:
        return "unknown"
    if not amount:
        return "$0"
    return f"${amount:,.{max(2, 1 - math.floor(math.log10(amount)))}f}"
