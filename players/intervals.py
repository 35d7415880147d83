"""How sure a measured success rate is."""

from math import sqrt
from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest with few trials and at 0% and 100%."""
    centre = successes + Z_95**2 / 2
    spread = Z_95 * sqrt(successes * (trials - successes) / max(trials, 1) + Z_95**2 / 4)
    return max(0.0, (centre - spread) / (trials + Z_95**2)), min(1.0, (centre + spread) / (trials + Z_95**2))
