"""How the numbers of reports, ratings and suites are written."""


def signed(value: float) -> str:
    return f"+{round(value)}" if round(value) > 0 else elo(round(value))


def elo(value: int) -> str:
    return str(value).replace("-", "−")


def pawns(lead: float) -> str:
    return f"{lead:+.1f}".replace("-", "−") if round(lead, 1) else "0.0"


def interval(low: float | None, high: float | None) -> str:
    if low is None:
        return "unbounded" if high is None else f"at most {signed(high)}"
    return f"at least {signed(low)}" if high is None else f"{signed(low)} to {signed(high)}"


def duration(seconds: float) -> str:
    if seconds < 0.001:
        return "<1 ms"
    if seconds < 1:
        return f"{seconds * 1000:.0f} ms"
    return f"{seconds:.1f} s" if seconds < 100 else f"{seconds / 60:,.0f} min"


def share(part: float, whole: float) -> str:
    if not whole:
        return "–"
    return "<0.1%" if 0 < part / whole < 0.001 else f"{part / whole:.1%}".replace(".0%", "%")


def points(value: float) -> str:
    return f"{int(value) or ''}½" if value % 1 else f"{value:.0f}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"
