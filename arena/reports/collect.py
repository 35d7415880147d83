"""Reads a match's bundle from the database."""

from collections.abc import Iterator
from dataclasses import asdict, fields, replace
from typing import Any

from django.db.models import Count, Sum

from arena.models import Colour, Entry, Match, Move, Review, Side
from arena.reports.batches import GAMES_A_BATCH, moves_by_game
from arena.reports.bundle import FORMAT, Bundle, GameRecord, SideRecord, Terms, Totals
from arena.reports.report import report_on
from live.batches import batches
from live.exports import json_object
from players.models import Call
from players.prices import NANOS_PER_USD

SIDE_TOTALS = [total.name for total in fields(Totals) if hasattr(Side, total.name)]
GAME_FACTS = ["id", "number", "pair", "result", "termination", "opening", "start_fen", "plies", "material"]


def bundle_of(match: Match) -> Bundle:
    players = {player.slug: player.name for player in match.players}
    if against_itself := len(players) == 1:
        ((slug, name),) = players.items()
        players[f"{slug}#2"] = f"{name} (second seat)"

    # Games first: one that ends during these queries is then unfinished, rather than short of totals.
    rows = list(match.games.begun().order_by("number").values(*GAME_FACTS, "fen"))
    sides = _sides(match)
    reviews = Review.objects.filter(game__match=match, done=True).values_list(
        "game", "final_evaluation", "totals"
    )
    evaluations = {}
    for game_id, evaluation, totals in reviews:
        evaluations[game_id] = evaluation
        for colour, judged in totals.items():
            side = sides[game_id, colour]
            side.totals = replace(side.totals, **judged)
    fallbacks = Move.objects.filter(game__match=match, game__fallbacks__gt=0, fallback=True).order_by("-ply")
    first_fallbacks: dict[int, Any] = {
        move.game_id: move.colour.value for move in fallbacks.only("game", "fen")
    }

    games = []
    for row in rows:
        white, black = (sides[row["id"], colour] for colour in Colour)
        if against_itself:
            (black if row["number"] % 2 else white).player += "#2"
        games.append(
            GameRecord(
                **{fact: row[fact] for fact in GAME_FACTS},
                white=white,
                black=black,
                final_fen=row["fen"],
                evaluation=evaluations.get(row["id"]),
                first_fallback=first_fallbacks.get(row["id"]),
            )
        )
    return Bundle(FORMAT, _terms(match), players, games, _preflight(match))


def export(match: Match) -> Iterator[str]:
    """The bundle as JSON, with every game's moves and the report that it gives."""
    bundle = bundle_of(match)
    head = {**asdict(replace(bundle, games=[])), "report": asdict(report_on(bundle))}
    del head["games"]
    yield from json_object({**head, "games": _with_moves(bundle.games)})


def _with_moves(games: list[GameRecord]) -> Iterator[dict[str, Any]]:
    for batch in batches(games, GAMES_A_BATCH):
        moves = moves_by_game([game.id for game in batch], "uci")
        for game in batch:
            yield {**asdict(game), "moves": " ".join(uci for _, uci in moves[game.id][: game.plies])}


def _sides(match: Match) -> dict[tuple[int, str], SideRecord]:
    sides = Side.objects.filter(game__match=match)
    rows = list(sides.values_list("game", "colour", "player__slug", "entry", *SIDE_TOTALS))
    entries = Entry.objects.filter(pk__in={row[3] for row in rows})
    details = {entry.pk: entry.details for entry in entries}
    return {
        (game_id, colour): SideRecord(
            slug, details.get(entry_id, ""), Totals(**dict(zip(SIDE_TOTALS, totals, strict=True)))
        )
        for game_id, colour, slug, entry_id, *totals in rows
    }


def _preflight(match: Match) -> dict[str, Totals]:
    calls = Call.objects.filter(subject=match.key).values_list("player__slug")
    sums = calls.annotate(
        Count("pk"),
        Count("cost_nanos"),
        nanos=Sum("cost_nanos", default=0),
        read=Sum("input_tokens"),
        written=Sum("output_tokens"),
    )
    return {
        slug: Totals(
            calls=count,
            unpriced_calls=count - priced,
            cost_usd=nanos / NANOS_PER_USD,
            input_tokens=read,
            output_tokens=written,
        )
        for slug, count, priced, nanos, read, written in sums
    }


def _terms(match: Match) -> Terms:
    terms = {term.name: getattr(match, term.name) for term in fields(Terms)}
    terms["sprt"] = (match.sprt_elo0, match.sprt_elo1) if match.sprt else None
    return Terms(**terms)
