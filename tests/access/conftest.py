"""A small site with one of everything, and a cast to try it."""

import contextlib
import re

import pytest
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from arena.models import Match, SuiteRun
from arena.organising import matches
from jevpardy.bank.feedback import report_clue
from jevpardy.bank.models import Finding
from jevpardy.bank.seeding import seed_curators
from jevpardy.models import Attempt, Room, Square
from jevpardy.quiz.models import Comparison
from jevpardy.rooms import results, seating
from judge.appeals import file_appeal
from judge.cases import Ruling
from judge.models import Verdict
from live.models import Job
from players.models import Call, User
from tests.arena import stored
from tests.arena.playing import begin, players
from tests.jevpardy.conftest import browse, clues, knowing, quick  # noqa: F401
from tests.jevpardy.table import add_clues

BACKEND = "django.contrib.auth.backends.ModelBackend"
DAILY_ANSWER, OPEN_ANSWER = "answer-of-the-day", "answer-not-yet-shown"
WRITE = re.compile(r'^(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "?(\w+)')


@pytest.fixture
def cast(alice, bob, curator, operator, admin_user):
    """By role. The player owns every game, and the outsider none."""
    seed_curators()
    moderator = User.objects.create_user("moderator", is_staff=True)
    moderator.groups.add(Group.objects.get(name="Moderators"))
    staff = {"curator": curator, "moderator": moderator, "operator": operator, "admin": admin_user}
    return {"visitor": None, "player": alice, "outsider": bob, **staff}


def signed_in(user, **options):
    client = Client(**options)
    if user:
        client.force_login(user, BACKEND)
    return client


def play_one_clue(room):
    """The host gets it wrong, and the game ends."""
    square = room.squares.first()
    room.squares.filter(pk=square.pk).update(number=1, closed=True)
    verdict = Verdict.objects.record(square.case("kumquat"), Ruling(False, 0, "No."), clue_id=square.clue_id)
    attempt = Attempt.objects.create(
        square=square,
        seat=room.seats.first(),
        **{"outcome": "wrong", "response": "kumquat", "out_at": 1, "end_to_end_seconds": 1},
        verdict=verdict,
    )
    results.end_game(room.pk, Room.Status.FINISHED)
    return attempt


@pytest.fixture
def world(roster, cast):
    """What goes in the braces of an address."""
    add_clues()
    alice = cast["player"]
    daily_room = seating.daily_room(alice.player)
    daily_room.squares.update(answer=DAILY_ANSWER)
    daily = play_one_clue(daily_room).square
    attempt = play_one_clue(seating.open_room(alice.player, seating.Terms(None, None)))
    live = seating.open_room(alice.player, seating.Terms(None, None))
    live.squares.filter(pk=live.squares.first().pk).update(number=1)
    Square.objects.filter(closed=False).update(answer=OPEN_ANSWER)
    report_clue(attempt.square.clue_id, alice, "Unfair")
    entries = stored.entry("jev"), stored.entry("random", "bot")
    game = stored.store_game(stored.match_of(*entries), *entries, "0-1", stored.FOOLS_MATE)
    call = Call.objects.create(player=game.white, purpose="chess", subject=game.key, step=1, charged_nanos=0)
    return {
        "day": timezone.localdate(),
        "daily": daily.room.code,
        "daily_square": daily.pk,
        "live": live.code,
        "open_square": live.squares.first().pk,
        "played": attempt.square.room.code,
        "square": attempt.square_id,
        "attempt": attempt.pk,
        "room": seating.open_room(alice.player, seating.Terms(None, None, by_invite=True)).code,
        "room_type": ContentType.objects.get_for_model(Room).pk,
        "game": game.pk,
        "match": begin("random", "greedy", creator=alice).pk,
        "draft": matches.create(Match(creator=alice), players("random", "greedy")).pk,
        "budgeted": begin("random", "greedy", creator=cast["operator"]).pk,
        "suite": SuiteRun.objects.create(
            suite=SuiteRun.Suite.values[0], player=game.white, seed=1, budget_usd=1, planned=1, tried=1
        ).pk,
        "quiz": Comparison.objects.create(clues=[], budget_usd=1).pk,
        "appeal": file_appeal(attempt.verdict, alice).pk,
        "verdict": attempt.verdict_id,
        "configuration": 1,
        "clue": attempt.square.clue_id,
        "category": attempt.square.clue.category_id,
        "finding": Finding.objects.first().pk,
        "call": call.pk,
        "job": Job.objects.first().pk,
        "user": cast["outsider"].pk,
        "group": Group.objects.first().pk,
        "player": game.white_id,
    }


@contextlib.contextmanager
def undone(client):
    """Leaves the site and the client's cookies as they were. Yields the tables that were written to."""
    tables, cookies = set(), client.cookies.output(attrs=[], header="", sep=";")

    def note(execute, sql, *rest):
        tables.update(WRITE.findall(sql))
        return execute(sql, *rest)

    with transaction.atomic(), connection.execute_wrapper(note):
        yield tables
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
