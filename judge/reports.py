"""A calibration report as rows for a page, or as text."""

from judge.calibration import Figures, Report


def row(name: str, figures: Figures) -> tuple[str, int, str, str, str]:
    rates = (figures.accuracy, figures.false_accepts, figures.false_rejects)
    accuracy, accepts, rejects = ("n/a" if rate is None else f"{rate:.1%}" for rate in rates)
    return name, figures.cases, accuracy, accepts, rejects


def rows(report: Report) -> list[tuple[str, int, str, str, str]]:
    sources = report.sources if len(report.sources) > 1 else {}
    named = [*sources.items(), ("All", report.overall), ("Best threshold, held out", report.held_out)]
    return [row(name, figures) for name, figures in named if figures]


def as_text(report: Report) -> str:
    heading = ("", "Cases", "Accuracy", "False accepts", "False rejects")
    lines = ["{:<28}{:>7}{:>15}{:>15}{:>15}".format(*one) for one in (heading, *rows(report))]
    lines += ["", f"{'Probability':<12}{'Cases':>7}{'Stated':>9}{'Right':>9}"]
    lines += [
        f"{one.low:.1f} to {one.high:.1f}  {one.cases:>7}{one.stated:>9.1%}{one.observed:>9.1%}  "
        + "#" * round(20 * one.observed)
        for one in report.reliability
    ]
    lines += [
        "",
        f"Best threshold {report.best_threshold:.2f}. Calibration error {report.calibration_error:.3f}. "
        f"Brier score {report.brier:.3f}.",
    ]
    if report.fallbacks:
        lines.append(
            f"The model gave no ruling on {report.fallbacks} cases, so their offline verdicts count here."
        )
    return "\n".join(map(str.rstrip, lines))
