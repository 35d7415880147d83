"""The report of a match, the review of a game, and the figures that results are written in."""

import json
from typing import Any

import chess
from django import template

from arena.analysis.graph import review_context
from arena.models import Match, Rating, SuiteRun, Trial
from arena.reports import figures, kept
from arena.reports.scales import Bar, Scale
from arena.reports.tables import tables_of
from arena.suites import summary
from players.intervals import wilson

register = template.Library()
register.filter("elo", figures.elo)
register.filter("share", figures.share)
register.filter("bounds", summary.bounds)
register.simple_tag(kept.latest, name="latest_report")
register.inclusion_tag("arena/results/_review.html", name="game_review")(review_context)


@register.inclusion_tag("arena/results/_report.html")
def match_report(match: Match, edition: kept.Edition) -> dict[str, Any]:
    bundle, report = edition.bundle, edition.report
    context = {"match": match, "report": report, "tables": tables_of(bundle, report)}
    if report.games and not report.standings:
        estimate = report.pairings[0].outcomes[0].estimate
        reach = max(abs(value) for value in (estimate.low, estimate.high, 100) if value is not None)
        context["bar"] = Scale(-reach, reach, 10, 90).bar(estimate.low, estimate.elo, estimate.high)
        context["names"] = list(bundle.players.values())
    return context


@register.filter
def elo_range(rating: Rating) -> str:
    if rating.basis != Rating.Basis.FITTED:
        return "fixed" if rating.basis == Rating.Basis.ANCHOR else rating.get_basis_display()
    return figures.interval(rating.low, rating.high).replace("+", "")


@register.filter
def arrows(trial: Trial) -> str:
    """For board.js: the right moves and the one played. None if the miss came in a later position."""
    may_be_later = " " in trial.played or (trial.puzzle and trial.played and trial.invalid_replies)
    if may_be_later or not trial.expected:
        return "[]"
    board = chess.Board(trial.fen)
    moves = filter(None, [*trial.expected.split(" or "), trial.played])
    return json.dumps(
        [{"uci": board.parse_san(san).uci(), "weight": 1, "played": san == trial.played} for san in moves]
    )


@register.filter
def success_bar(run: SuiteRun) -> Bar:
    low, high = wilson(run.solved, run.tried)
    return Scale(0, 1).bar(low, run.solved / run.tried, high)
