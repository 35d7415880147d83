"""Which games a match has, and which of them run. Callers are in a transaction and hold its lock."""

from itertools import combinations, groupby
from math import ceil

import chess
from django.utils import timezone

from arena import openings
from arena.models import Colour, Game, Match, Side
from arena.stats.pairs import PAIR_TOTALS, Results
from arena.stats.sprt import Sprt
from live import jobs
from live.models import Job, JobQuerySet
from players.ledger import spent_usd


def lock(match_id: int) -> Match:
    return Match.objects.select_for_update().get(pk=match_id)


def lock_with_jobs(match: Match) -> Match:
    """For changing jobs that may be running. A job takes its own row first, so the same order is kept."""
    list(jobs_of(match).active().select_for_update().values_list("pk"))
    return lock(match.pk)


def jobs_of(match: Match) -> JobQuerySet:
    return Job.objects.filter(group=match.key)


def plan(match: Match) -> list[Game]:
    """Round by round, so that a round robin which stops early has treated its players alike."""
    rounds = ceil(match.games_per_pairing / 2)
    lines = openings.draw(rounds, match.seed) if match.start == Match.Start.BOOK else []
    books = {line: " ".join(line.uci) for line in set(lines)}
    fen = match.start_fen or chess.STARTING_FEN
    pairings = list(combinations(match.players, 2))
    games: list[Game] = []
    for index in range(rounds):
        for offset, (first, second) in enumerate(pairings):
            for white, black in [(first, second), (second, first)][: match.games_per_pairing - 2 * index]:
                game = Game(
                    match=match, number=len(games) + 1, white=white, black=black, start_fen=fen, fen=fen
                )
                game.protocol, game.hints = match.protocol, match.hints
                game.pair = index * len(pairings) + offset + 1
                if lines:
                    game.opening, game.book = lines[index].name, books[lines[index]]
                games.append(game)
    return games


def advance(match: Match) -> None:
    """Fill the free boards, paused games first, or close the match if no game is left. Saves it."""
    games = match.games.order_by("number")
    if not games.unfinished().exists():
        match.status, match.pause_reason, match.finished_at = Match.Status.FINISHED, "", timezone.now()
        match.ending = match.ending or Match.Ending.PLAYED_OUT
    elif match.status == Match.Status.RUNNING:
        free = max(0, _boards(match) - games.live().count())
        paused = list(games.filter(status=Game.Status.PAUSED)[:free])
        waiting = list(games.filter(status=Game.Status.WAITING)[: free - len(paused)])
        _reopen(match, paused)
        _open(match, waiting)
    match.save(force_update=True)


def pause(match: Match, reason: str, *, out_of_money: bool = False) -> None:
    """Each game stops after the move in hand, so no call that is being paid for is thrown away."""
    match.games.live().update(status=Game.Status.PAUSED)
    match.status, match.pause_reason, match.out_of_money = Match.Status.PAUSED, reason, out_of_money
    match.save(force_update=True)


def count_finished(match: Match, game: Game) -> None:
    match.games_finished += 1
    for colour in Colour:
        if points := game.points(colour):
            player = str(game.player(colour).pk)
            match.points[player] = match.points.get(player, 0) + points
    if match.sprt and not match.ending:
        _test(match)
    advance(match)


def cancel_waiting(match: Match, ending: Match.Ending, *, after_pair: int = 0) -> None:
    match.games.filter(status=Game.Status.WAITING, pair__gt=after_pair).delete()
    match.ending, match.games_planned = ending, match.games.count()


def _boards(match: Match) -> int:
    """How many games may run at once. Any that the budget cannot see through would be paid for in vain."""
    if not match.game_usd or match.budget_usd is None:
        return match.parallel
    affordable = (match.budget_usd - spent_usd(match.key)) // match.game_usd
    return int(max(1, min(match.parallel, affordable)))


def _open(match: Match, games: list[Game]) -> None:
    now = timezone.now()
    started = Game.objects.filter(pk__in=[game.pk for game in games])
    started.update(status=Game.Status.PLAYING, started_at=now, turn_began_at=now)
    for game in games:
        players = {Colour.WHITE: game.white_id, Colour.BLACK: game.black_id}
        Side.objects.bulk_create(Side(game=game, colour=c, player_id=player) for c, player in players.items())
        jobs.enqueue(game.key, group=match.key, attended=match.attended)


def _reopen(match: Match, games: list[Game]) -> None:
    if games:
        reopened = Game.objects.filter(pk__in=[game.pk for game in games])
        reopened.update(status=Game.Status.PLAYING, turn_began_at=timezone.now())
        jobs.resume(Job.objects.filter(key__in=[game.key for game in games]), attended=match.attended)


def _test(match: Match) -> None:
    """Feed the SPRT each newly finished pair, in the order of the schedule. Tainted pairs are skipped."""
    test, counts = Sprt(match.sprt_elo0, match.sprt_elo1), match.sprt_counts or [0] * len(PAIR_TOTALS)
    untested = match.games.filter(number__gt=2 * match.sprt_pairs).order_by("number")
    first_open = untested.unfinished().values_list("pair", flat=True).first()
    finished = untested.filter(pair__lt=first_open) if first_open else untested
    for pair, grouped in groupby(finished, lambda game: game.pair):
        games = list(grouped)
        match.sprt_pairs, match.sprt_counts = pair, counts
        if len(games) < 2 or any(game.tainted for game in games):
            continue
        total = sum(game.points(colour) or 0 for game, colour in zip(games, Colour, strict=True))
        counts[PAIR_TOTALS.index(total)] += 1
        results = Results({(total, 2): n for total, n in zip(PAIR_TOTALS, counts, strict=True) if n})
        if verdict := test.verdict(results):
            # Pairs that have begun are played out, so that colours stay balanced.
            last_begun = match.games.begun().order_by("-number").values_list("pair", flat=True)[0]
            ending = Match.Ending.SPRT_H1 if verdict == "H1" else Match.Ending.SPRT_H0
            cancel_waiting(match, ending, after_pair=last_begun)
            return
