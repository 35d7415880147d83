"""The ladder is rebuilt in small steps, and games end between them."""

import random

import pytest

from jevpardy import ladder
from jevpardy.models import Room, Seat, Standing
from jevpardy.rebuilding import Rebuild, rebuild_now
from players.models import Player


def end_a_game(players, rng):
    room = Room.objects.create(host=players[0], status=Room.Status.FINISHED)
    for player in rng.sample(players, 3):
        room.seats.create(player=player, rated_score=rng.randrange(5), clues=15, rated_clues=15)
    ladder.enter(room)


@pytest.mark.parametrize("seed", range(3))
def test_games_that_end_during_a_rebuild_are_rated_on_the_corrected_past(db, seed):
    rng = random.Random(seed)
    players = [Player.objects.create(slug=f"person-{n}", name=n, vendor="person") for n in range(40)]
    for _ in range(20):
        end_a_game(players, rng)
    Seat.objects.filter(pk=Seat.objects.earliest("rated_score", "pk").pk).update(rated_score=9)

    rebuild = Rebuild(games_a_step=4)
    while rebuild.step():
        end_a_game(players, rng)

    assert rebuild.differing
    assert Room.objects.count() > 25
    ratings = list(Seat.objects.values_list("rating", "rating_change"))
    assert rebuild_now().endswith("; 0 standings differed.")
    assert list(Seat.objects.values_list("rating", "rating_change")) == ratings
    assert sum(Standing.objects.filter(span="all").values_list("games", flat=True)) == Seat.objects.count()
