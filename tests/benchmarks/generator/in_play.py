"""Games that are under way, as many on a small site as on a large one. No server will take them up."""

from arena.models import Game, Match, Move
from arena.organising import matches
from jevpardy.rooms import seating
from live.models import Job
from tests.benchmarks.generator.chess_games import random_line

ROOMS, BOARDS, PLIES = 8, 20, 40


def add_games(planned, population):
    """The match in play has all but its first games still to come."""
    regular, machines = population.people[0], population.machines
    for by_invite in (True, *[False] * ROOMS):
        terms = seating.Terms(machines["gpt-5.4-nano"], machines["jev"], by_invite=by_invite)
        seating.open_room(regular, terms)
    bots = [machines["greedy"], machines["random"]]
    matches.create(Match(games_per_pairing=planned), bots)
    matches.start(matches.create(Match(games_per_pairing=max(planned, BOARDS), parallel=BOARDS), bots))
    matches.start_game(regular, machines["greedy"], regular.user)
    for game in Game.objects.live():
        line = random_line(population.rng)[:PLIES]
        for move in line:
            move.game = game
        Move.objects.bulk_create(line)
        game.fen, game.last_uci, game.plies = line[-1].fen, line[-1].uci, len(line)
        game.save()
    Job.objects.active().update(state=Job.State.PAUSED)
