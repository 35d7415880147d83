"""Runs inside a site, through `call`: sets up games, and reads back what is stored about them."""

import json
from collections import defaultdict

from django.db import transaction
from django.db.models import Sum

from arena.models import Game, Match
from arena.organising import matches, schedule
from jevpardy import rebuilding
from jevpardy.bank.models import Category, Clue
from jevpardy.models import Attempt, Room
from judge.models import Verdict
from live.models import Job
from players.models import Call, Meter, Player
from tests.arena.playing import replayed


def answer(name, arguments):
    print(json.dumps(globals()[name](*json.loads(arguments))))


def use_clues(answers):
    Clue.objects.all().delete()
    for index, (text, word) in enumerate(answers.items()):
        category = Category.objects.get_or_create(name=text.split()[0])[0]
        Clue.objects.create(category=category, value=100 * (index % 5 + 1), text=text, answer=word)


def start_match(slugs, terms, on_daily_cap):
    """Returns the ids of its games."""
    match = matches.create(Match(preflight=False, **terms), [Player.objects.get(slug=slug) for slug in slugs])
    if on_daily_cap:
        Match.objects.filter(pk=match.pk).update(budget_usd=None)
    with transaction.atomic():
        match = matches.start(match)
        # As if the quote were far too low, so that every board opens and they race for the budget.
        match.game_usd = 0
        schedule.advance(match)
    return list(match.games.order_by("number").values_list("pk", flat=True))


def audit(thawed):
    """Checks all that the rows must agree on, and returns what outsiders can compare with what they saw."""
    assert not Job.objects.filter(state=Job.State.PARKED).exists()
    games = list(Game.objects.begun())
    for game in games:
        _check_game(game, thawed)
    for match in Match.objects.all():
        assert match.games_finished == match.games.filter(status=Game.Status.FINISHED).count()
    for room in Room.objects.all():
        _check_room(room)
    assert Verdict.objects.count() == Attempt.objects.exclude(verdict=None).count()
    assert rebuilding.rebuild_now().endswith(" 0 standings differed.")
    for meter in Meter.objects.exclude(key__startswith="rate."):
        calls = Call.objects.filter(budget=meter.key) | Call.objects.filter(
            budget__startswith=f"{meter.key}."
        )
        charged = calls.aggregate(total=Sum("charged_nanos", default=0))["total"]
        assert meter.used == charged, (meter, meter.used, charged)
    verdicts, calls = defaultdict(dict), defaultdict(list)
    for attempt in Attempt.objects.all():
        verdicts[attempt.square_id][attempt.seat_id] = attempt.outcome, attempt.points
    for call in Call.objects.filter(purpose="chess").order_by("started_at").defer("request", "reply"):
        calls[call.subject].append((call.started_at.timestamp(), call.step))
    return {
        "moves": {game.pk: list(game.moves.values_list("uci", flat=True)) for game in games},
        "verdicts": verdicts,
        "chess_calls": calls,
        "calls": Call.objects.count(),
        "finished_games": sum(game.status == Game.Status.FINISHED for game in games),
        "finished_rooms": Room.objects.filter(status=Room.Status.FINISHED).count(),
    }


def _check_game(game, thawed):
    replayed(game)
    assert sum(side.moves for side in game.sides.all()) == game.moves.filter(book=False).count(), game
    job = Job.objects.get(key=game.key)
    # A process that thaws may send the call that it was about to send.
    if game.status == Game.Status.FINISHED and not thawed:
        assert sum(side.calls for side in game.sides.all()) == game.calls.count(), game
    elif game.status == Game.Status.PLAYING:
        assert job.state == Job.State.ACTIVE, game


def _check_room(room):
    closed = room.squares.filter(closed=True)
    assert sorted(closed.values_list("number", flat=True)) == [*range(1, closed.count() + 1)], room
    assert not Attempt.objects.filter(square__room=room, square__closed=False).exists(), room
    for seat in room.seats.all():
        assert seat.clues == seat.attempts.count() == closed.count(), seat
        assert seat.score == sum(attempt.points for attempt in seat.attempts.all()), seat
    assert (room.finish_order is not None) == room.is_over, room
