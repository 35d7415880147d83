"""Server time of the chess pages on a site with 100,000 games, and on one a hundredth of that size."""

# ruff: noqa: E402
import os
import random
import statistics
import time

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

import chess
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from arena.bots import seed_bots
from arena.models import Entry, Game, Match, Move, Seat, Side
from arena.templatetags.arena_panels import chess_profile
from players.models import Player, User
from players.roster import seed_models

SIZES = (1000, 100_000)
RUNS = 15
# Half of the games are in matches of this many. The others are people's lone games against Greedy.
MATCH_GAMES = 100
PLIES = 120
ADDRESSES = [
    "/chess/",
    "/chess/games/1/",
    "/chess/matches/1/",
    "/chess/matches/1/progress/?status=finished",
    "/chess/history/",
    "/chess/history/?before=300",
    "/chess/history/?player=greedy",
    "/chess/history/?player=jev&outcome=won&rated=1",
    "/chess/history/?player=guest-1",
    "/chess/history/?player=greedy&against=guest-1",
    "/chess/history/?entry=1&opponent=2",
    "/chess/history/?match=1",
    "/chess/history/?status=finished",
    "/chess/history/?fallbacks=with",
    "/chess/history/matches/",
    "/chess/history/matches/?player=jev",
    "/admin/arena/game/",
    "/admin/arena/match/",
    "/admin/arena/match/?kind__exact=match",
    # No game fits these, so every candidate is looked at.
    "/chess/history/?status=playing",
    "/chess/history/?termination=stalemate",
    "/chess/history/?protocol=blind",
    "/chess/history/?player=greedy&protocol=blind",
    "/chess/history/?player=greedy&against=jev",
]


def grow_to(size, machines, rng):
    """Adds games, and a person for every ten of them."""
    wanted, known = size - Game.objects.count(), Player.objects.filter(vendor="person").count()
    people = Player.objects.bulk_create(
        Player(slug=f"guest-{known + n}", name=f"guest {known + n}", vendor="person")
        for n in range(wanted // 10)
    )
    guests = Entry.objects.bulk_create(Entry(player=person) for person in people)
    greedy, models = machines[-1], machines[:-1]
    pairings = []
    for _ in range(wanted // (2 * MATCH_GAMES)):
        pairings.append((MATCH_GAMES, rng.sample(models, 2)))
        pairings += [(1, [rng.choice(guests), greedy]) for _ in range(MATCH_GAMES)]
    matches = Match.objects.bulk_create(
        Match(
            kind="match" if count > 1 else "game",
            status="finished",
            games_planned=count,
            games_finished=count,
        )
        for count, _ in pairings
    )
    seats, games = [], []
    for match, (count, entries) in zip(matches, pairings, strict=True):
        seats += [Seat(match=match, player=entry.player) for entry in entries]
        games += [finished_game(match, number, entries, rng) for number in range(1, count + 1)]
    Seat.objects.bulk_create(seats)
    Game.objects.bulk_create(games)
    Side.objects.bulk_create(
        Side(game=game, colour=colour, player=entry.player, entry=entry, moves=PLIES // 2)
        for game in games
        for colour, entry in (("white", game.white_entry), ("black", game.black_entry))
    )


def finished_game(match, number, entries, rng):
    white, black = entries if number % 2 else entries[::-1]
    fallbacks = int(rng.random() < 0.02)
    return Game(
        match=match,
        number=number,
        pair=(number + 1) // 2,
        white=white.player,
        black=black.player,
        white_entry=white,
        black_entry=black,
        status="finished",
        result=rng.choice(["1-0", "0-1", "1/2-1/2"]),
        termination="checkmate",
        plies=PLIES,
        fallbacks=fallbacks,
        rated=not fallbacks,
        started_at=timezone.now(),
        finished_at=timezone.now(),
    )


def add_moves(game, rng):
    board = chess.Board()
    for ply in range(1, PLIES + 1):
        legal = list(board.legal_moves)
        odds = {move.uci(): round(1 / len(legal), 2) for move in legal}
        move = rng.choice([move for move in legal if not board.gives_check(move)] or legal)
        san = board.san_and_push(move)
        Move.objects.create(game=game, ply=ply, uci=move.uci(), san=san, fen=board.fen(), probabilities=odds)


def milliseconds(work):
    """The median of the CPU times, which other work on the machine disturbs less than the clock's."""
    times = []
    for _ in range(RUNS):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return 1000 * statistics.median(times)


def measure(client):
    def get(address):
        assert client.get(address).status_code == 200, address

    times = {address: milliseconds(lambda address=address: get(address)) for address in ADDRESSES}
    for player in Player.objects.filter(slug__in=["guest-1", "jev", "greedy"]):
        times[f"profile panel of {player.slug}"] = milliseconds(lambda player=player: chess_profile(player))
    return times


def main():
    rng = random.Random(1)
    call_command("migrate", verbosity=0)
    seed_models()
    seed_bots()
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_superuser("admin"))
    slugs = ["jev", "gpt-5.4-mini", "gpt-5.4-nano", "local-llm", "greedy"]
    machines = [Entry.objects.create(player=Player.objects.get(slug=slug)) for slug in slugs]
    columns = []
    for size in SIZES:
        grow_to(size, machines, rng)
        if not Move.objects.exists():
            add_moves(Game.objects.get(pk=1), rng)
        columns.append(measure(client))
    print(f"{'Milliseconds of CPU, ' + connection.vendor:52}", *(f"{size:>8,}" for size in SIZES))
    for name in columns[0]:
        print(f"{name:52}", *(f"{column[name]:8.1f}" for column in columns))


if __name__ == "__main__":
    main()
