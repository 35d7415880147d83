import json
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction

from arena.errors import NotAllowed
from arena.management.lookups import machine_called, who_is_ready
from arena.models import Hints, Match, Protocol
from arena.organising import matches, terms
from arena.organising.attend import INTERRUPTED, attend
from arena.organising.quote import quote
from arena.organising.summary import summary
from arena.reports import pgn
from arena.reports.text import describe
from players.models import Player

# The options that set a match's terms, which cannot change once it has begun.
TERMS = ("games", "protocol", "hints", "max_moves", "seed", "parallel", "book", "fen", "forfeit", "sprt")


class Command(BaseCommand):
    help = "Play a chess match between two players, or a round robin among more."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("players", nargs="*", metavar="PLAYER", help="a slug, such as jev, gpt-5.4-mini or greedy")
        add("--games", type=int, metavar="N", help="for each pairing, colours alternating (default 10)")
        add("--protocol", choices=Protocol.values, help="how a model is asked (default choice)")
        add("--hints", choices=Hints.values, help="whether moves carry tactical flags (default none)")
        add("--max-moves", type=int, metavar="N", help="the move at which a game is drawn (default 60)")
        add("--budget", type=float, metavar="USD", help="a hard limit for the whole match (default 5)")
        add("--seed", type=int, metavar="N", help="fixes openings, option order and bots (default random)")
        add("--parallel", type=int, metavar="N", help="games at once (default 10)")
        start = parser.add_mutually_exclusive_group().add_argument
        start("--book", action="store_true", default=None, help="start each pair from a book opening")
        start("--fen", help="start every game from this position")
        add("--forfeit", action="store_true", default=None, help="two invalid replies lose the game")
        add("--sprt", type=float, nargs=2, metavar=("ELO0", "ELO1"), help="stop once either lead is accepted")
        add("--no-preflight", action="store_true", help="skip the trial calls")
        add("--quote", action="store_true", help="print the cost and the precision, and play nothing")
        add("--resume", type=int, metavar="ID", help="go on with a stopped or killed match")
        add("--pgn", type=Path, metavar="FILE", help="write the games to this file")
        add("--json", action="store_true", help="print the result as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            if options["quote"] and options["resume"] is None:
                self._print_quote(*_draft(options), as_json=options["json"])
                return
            with transaction.atomic():
                match = self._start(options) if options["resume"] is None else _resume(options)
                # Found out now, and not after the money is spent.
                _write(options["pgn"], "a", [])
        except NotAllowed as refusal:
            raise CommandError(refusal) from None
        if match.status != Match.Status.FINISHED:
            self._note(f"Match {match.pk}, seed {match.seed}. If it stops, use: match --resume {match.pk}")
            match = attend(match)
        self.stdout.write(json.dumps(summary(match)) if options["json"] else describe(match))
        _write(options["pgn"], "w", pgn.export(match.games.begun().order_by("number")))
        if match.status != Match.Status.FINISHED:
            self._explain_pause(match)

    def _start(self, options: dict[str, Any]) -> Match:
        match, players = _draft(options)
        terms.check_available(players)
        if options["hints"] not in (None, match.hints):
            self._note("The blind protocol lists no moves, so it is played without hints.")
        self._note(" ".join(quote(match, players).sentences))
        return matches.start(matches.create(match, players), attended=True)

    def _print_quote(self, match: Match, players: list[Player], *, as_json: bool) -> None:
        offer = quote(match, players)
        figures = ("games", "cost_usd", "per_game_usd", "games_affordable", "elo_margin")
        as_data = {name: getattr(offer, name) for name in figures}
        self.stdout.write(json.dumps(as_data) if as_json else "\n".join(offer.sentences))

    def _explain_pause(self, match: Match) -> None:
        """Reaching the budget is what was asked for, so it alone is no error."""
        more = " --budget USD" if match.out_of_money else ""
        message = f"Paused: {match.pause_reason.rstrip('.')}. To go on: match --resume {match.pk}{more}"
        if not match.out_of_money:
            raise CommandError(message, returncode=130 if match.pause_reason == INTERRUPTED else 1)
        self._note(message)

    def _note(self, text: str) -> None:
        self.stderr.write(text, style_func=str)


def _draft(options: dict[str, Any]) -> tuple[Match, list[Player]]:
    if len(options["players"]) < 2:
        raise CommandError(f"Name two or more players, or give --resume. {who_is_ready()}")
    players = [machine_called(slug) for slug in options["players"]]
    given = {
        "games_per_pairing": options["games"],
        "budget_usd": options["budget"],
        "start_fen": options["fen"],
        **{name: options[name] for name in ("protocol", "hints", "max_moves", "seed", "parallel")},
    }
    match = Match(**{name: value for name, value in given.items() if value is not None})
    match.preflight = not options["no_preflight"]
    if options["book"] or options["fen"] is not None:
        match.start = Match.Start.BOOK if options["book"] else Match.Start.FEN
    if options["forfeit"]:
        match.on_invalid = Match.OnInvalid.FORFEIT
    if options["sprt"]:
        match.sprt, (match.sprt_elo0, match.sprt_elo1) = True, options["sprt"]
    terms.settle(match, players)
    return match, players


def _resume(options: dict[str, Any]) -> Match:
    if options["players"] or options["quote"] or any(options[name] is not None for name in TERMS):
        raise CommandError("A resumed match keeps its players and terms. Only its --budget can change.")
    match = Match.objects.series().filter(pk=options["resume"]).first()
    if match is None:
        raise CommandError(f"There is no match {options['resume']}.")
    if match.status == Match.Status.FINISHED:
        return match
    preflight = not options["no_preflight"]
    return matches.resume(match, budget_usd=options["budget"], preflight=preflight, attended=True)


def _write(path: Path | None, mode: str, pieces: Iterable[str]) -> None:
    if path is None:
        return
    try:
        with path.open(mode, encoding="utf-8") as file:
            file.writelines(pieces)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
