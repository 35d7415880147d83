"""Times the leaderboard, the refit, reports and exports on a generated site and on one 100 times larger."""

import os
import random
import statistics
import time
import tracemalloc

import chess
import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402
from django.test.utils import CaptureQueriesContext  # noqa: E402

from arena.followups import queue_followups  # noqa: E402
from arena.models import Entry, Game, Move, Side  # noqa: E402
from arena.ratings.refit import ANCHORS  # noqa: E402
from arena.ratings.store import rebuild  # noqa: E402
from live.setup import prepare_database  # noqa: E402
from players.models import Player  # noqa: E402
from tests.arena.simulated import play_pair  # noqa: E402
from tests.arena.stored import entry, match_of  # noqa: E402

MODELS, PLIES = 36, 80
RESULTS = {1: "1-0", 0.5: "1/2-1/2", 0: "0-1"}
rng = random.Random(1)


def add_people(count):
    first = Player.objects.count()
    people = Player.objects.bulk_create(
        Player(slug=f"person-{n}", name=f"Person {n}", vendor="person") for n in range(first, first + count)
    )
    return {each: rng.gauss(700, 250) for each in Entry.objects.bulk_create(Entry(player=p) for p in people)}


@transaction.atomic
def add_games(match, meetings, strengths):
    games = []
    for pair, (first, second) in enumerate(meetings, 1):
        points = play_pair(rng, strengths[first] - strengths[second], draws=0.4)
        for white, black, score in ((first, second, points[0]), (second, first, 1 - points[1])):
            fallbacks = int(rng.random() < 0.02)
            game = Game(match=match, number=len(games) + 1, pair=pair, white=white.player, black=black.player)
            game.white_entry, game.black_entry, game.result = white, black, RESULTS[score]
            game.status, game.termination, game.plies = "finished", "repetition", PLIES
            game.fallbacks, game.rated = fallbacks, not fallbacks
            games.append(game)
    Game.objects.bulk_create(games)
    Side.objects.bulk_create(
        Side(
            game=game,
            colour=colour,
            player=who.player,
            entry=who,
            moves=PLIES // 2,
            fallbacks=game.fallbacks if colour == "white" else 0,
            cost_usd=10 ** (strengths[who] / 450 - 3 + who.pk % 3 / 2) if who.protocol else 0,
            seconds=strengths[who] / 10 if who.protocol else 0,
        )
        for game in games
        for colour, who in (("white", game.white_entry), ("black", game.black_entry))
    )
    return games


def add_match(size, first, second, strengths):
    match, board, line = match_of(first, second, games_finished=size), chess.Board(), []
    for ply in range(1, PLIES + 1):
        move = rng.choice(list(board.legal_moves))
        line.append({"ply": ply, "uci": move.uci(), "san": board.san_and_push(move), "fen": board.fen()})
    games = add_games(match, [(first, second)] * (size // 2), strengths)
    Move.objects.bulk_create(Move(game=game, **move) for game in games for move in line)
    return match


def show(label, work, times=9):
    seconds = []
    for _ in range(times):
        connection.queries_log.clear()
        with CaptureQueriesContext(connection) as queries:
            started = time.process_time()
            work()
            seconds.append(time.process_time() - started)
    print(
        f"  {label:38}{statistics.median(seconds) * 1000:9.1f} ms of CPU{len(queries):6} queries", flush=True
    )


def getter(address):
    def get():
        response = Client(SERVER_NAME="localhost").get(address)
        assert response.status_code == 200
        return sum(map(len, response))

    return get


def main():
    prepare_database()
    machines = {entry(slug, "bot"): elo for slug, elo in ANCHORS.items()}
    machines |= {entry(f"model-{n}"): rng.uniform(50, 1200) for n in range(MODELS)}
    ladder, people = list(machines), {}
    for games, size in ((1000, 100), (100_000, 1000)):
        people |= add_people(games // 10 - len(people))
        match = add_match(size, *ladder[-2:], machines)
        crowd = list(people)
        meetings = [
            rng.sample(ladder, 2) if n % 2 else (rng.choice(crowd), rng.choice(ladder))
            for n in range((games - Game.objects.count()) // 2)
        ]
        last = add_games(match_of(), meetings, machines | people)[-1]
        print(f"{Game.objects.count():,} games, {len(people):,} people, {len(machines)} machines")
        show("first refit", rebuild, times=1)
        show("refit with nothing new", rebuild, times=1)
        show("finishing a game", lambda last=last: queue_followups(last))
        show("leaderboard", getter("/chess/leaderboard/"))
        show("leaderboard as CSV", getter("/chess/leaderboard.csv"), times=1)
        show(f"report of {size} games", getter(f"/chess/matches/{match.pk}/results/"))
        for kind in ("pgn", "csv", "json"):
            show(f"{size} games as {kind}", getter(f"/chess/matches/{match.pk}.{kind}"), times=3)
        show("every game as CSV", every_game := getter("/chess/games.csv"), times=1)
        tracemalloc.start()
        sent = every_game()
        print(f"  {sent / 1e6:.1f} MB sent in {tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB of memory")
        tracemalloc.stop()


if __name__ == "__main__":
    main()
