"""Everything that can be fetched. Names in braces stand for rows that differ from site to site."""

import re

from django.contrib.auth.models import Group
from django.db import transaction
from django.test import Client

from arena.models import Game, Match, Side, SuiteRun
from jevpardy.bank.models import Clue, Finding
from jevpardy.models import DailyBoard, Room, Square, Standing
from jevpardy.quiz.models import Comparison
from judge.models import Appeal, Verdict
from players.models import Call, Player, User
from tests.access.table import PAGES
from tests.benchmarks.generator.population import ADMIN, NEWCOMER, REGULAR

VISITOR = "visitor"
LAST_PAGE = 10**6

_FOR_ALL = """
/  /jevpardy/  /jevpardy/daily/  /jevpardy/leaderboard/  /jevpardy/leaderboard/?span=week
/jevpardy/leaderboard/?span=day  /jevpardy/games/{room}/  /chess/  /chess/leaderboard/  /chess/history/
/chess/games/{game}/  /jevpardy/rooms/{live}/  /jevpardy/rooms/{waiting}/  /chess/games/{live_game}/
/chess/games/{own_game}/  /chess/matches/{running}/  /jevpardy/now/
"""
_FOR_VISITORS = f"""
/healthz  /accounts/login/  /accounts/signup/  /players/jev/  /players/greedy/  /players/{{regular}}/
/players/{{newcomer}}/  /jevpardy/daily/{{first_day}}/  /jevpardy/leaderboard/?page={{middle_page}}
/jevpardy/leaderboard/?page={LAST_PAGE}  /jevpardy/games/{{room}}.json
/jevpardy/games/{{room}}/clues/{{square}}/  /jevpardy/games/  /jevpardy/games/?before=30
/jevpardy/games/?player=jev  /jevpardy/games/?player={REGULAR}  /jevpardy/games/?player=nobody
/jevpardy/games/?contender={{contender}}  /jevpardy/games/?span=week  /jevpardy/games/?rules=daily
/jevpardy/games/?winner=tie  /jevpardy/games/?player=jev&rules=rebounds&winner=people  /chess/boards/20/
/chess/games/{{game}}/standing/  /chess/games/{{game}}/calls/2/  /chess/games/{{game}}/review/
/chess/games/{{game}}.pgn  /chess/matches/{{match}}/  /chess/matches/{{match}}/progress/?status=finished
/chess/matches/{{match}}/results/  /chess/leaderboard/?protocol=choice&hints=none
/chess/leaderboard/?fallbacks=counted  /chess/suites/  /chess/history/?before=30  /chess/history/?player=jev
/chess/history/?player={{regular}}  /chess/history/?player=jev&outcome=won&rated=1
/chess/history/?player=jev&against={{regular}}  /chess/history/?entry={{entry}}&counted=rated
/chess/history/?match={{match}}  /chess/history/?status=finished  /chess/history/?fallbacks=with
/chess/history/matches/  /chess/history/matches/?player=jev  /chess/matches/{{largest}}/
/chess/matches/{{largest}}/results/  /chess/matches/{{running}}/progress/?status=running
/chess/history/?match={{largest}}  /chess/suites/?suite=puzzles  /chess/suites/{{suite}}/
/chess/pieces/wk.svg  /local-model/  /jevpardy/games/?after=30
  /accounts/reset/  /accounts/reset/MQ/expired/  /admin/login/
"""
_THAT_NO_GAME_FITS = """
/jevpardy/games/?player=jev&contender=1  /chess/history/?status=paused  /chess/history/?termination=stalemate
/chess/history/?protocol=blind  /chess/history/?player=jev&protocol=blind
/chess/history/?player=jev&against=jev  /chess/history/?player=jev&termination=stalemate
/chess/history/matches/?protocol=blind  /chess/history/?fallbacks=with&rated=1
/chess/history/?player=jev&status=paused  /chess/history/?termination=checkmate&outcome=drawn
/chess/history/?status=finished&protocol=blind  /chess/history/?player=greedy&outcome=won&protocol=blind
/chess/suites/?suite=mate
"""
_FOR_PLAYERS = """
/me/  /players/{regular}/
/accounts/  /accounts/password/  /accounts/delete/  /chess/matches/new/  /chess/matches/{match}/again/
"""
_FOR_STAFF = """
/admin/arena/game/?termination__exact=stalemate  /admin/arena/match/?kind__exact=match  /admin/bank/clue/?p=20
/admin/bank/clue/?q=river  /admin/judge/verdict/?overturned__exact=1&reach=all
/admin/judge/appeal/?q=zzzz  /admin/judge/appeal/?status__exact=open
/admin/judge/verdict/?correct__exact=0  /admin/judge/verdict/?decided_by=jev&reach=all
/admin/judge/verdict/?note__isempty=0&reach=all  /admin/judge/verdict/?overturned__exact=1
/admin/judge/verdict/?overturned__exact=1&decided_by=rules&reach=all  /admin/judge/verdict/?q=paris
/admin/judge/verdict/?q=paris&reach=all  /admin/judge/verdict/?q=zzzz&reach=5000
/admin/judge/verdict/?q=zzzz&reach=all  /admin/live/job/?q=chess.1  /admin/live/job/?state__exact=done
/admin/live/job/?state__exact=parked  /admin/players/call/?model=jev  /admin/players/call/?outcome=timeout
/admin/players/call/?q=chess.1  /admin/players/user/?q=guest  /admin/players/user/?q=zzzz
/chess/matches/{draft}/  /quiz/  /quiz/{quiz}/  /spending/  /spending/?days=1  /spending/?days=30
/spending/?days=365
"""
_EXPORTS = """
/jevpardy/games.csv  /jevpardy/games.json  /jevpardy/games.csv?player=jev  /jevpardy/leaderboard.csv
/jevpardy/leaderboard.json  /chess/games.csv  /chess/games.json  /chess/games.pgn  /chess/games.csv?player=jev
/chess/leaderboard.csv  /chess/leaderboard.json  /chess/matches/{match}.csv  /chess/matches/{match}.json
/chess/matches/{match}.pgn  /chess/matches/{largest}.csv  /chess/matches/{largest}.json
/chess/matches/{largest}.pgn
"""
FORMS = {
    (REGULAR, "/jevpardy/new/"): {"llm": "", "speller": ""},
    (NEWCOMER, "/jevpardy/daily/play/"): {},
    (NEWCOMER, "/jevpardy/rooms/{waiting}/join/"): {},
    (REGULAR, "/chess/?play"): {"white": "greedy", "black": "random", "protocol": "choice", "hints": "none"},
    (ADMIN, "/admin/judge/appeal/{appeal}/change/?uphold"): {"_uphold": "1"},
}


def pages():
    """Who asks, and for what."""
    admin_pages = {
        address
        for address, may in PAGES.items()
        if address.startswith("/admin/") and ADMIN in may.get and not re.search(r"(\}|login|csv)/$", address)
    }
    by_viewer = {
        VISITOR: (_FOR_ALL + _FOR_VISITORS + _THAT_NO_GAME_FITS).split(),
        REGULAR: (_FOR_ALL + _FOR_PLAYERS).split(),
        NEWCOMER: ["/", "/jevpardy/", "/jevpardy/leaderboard/", "/chess/", "/chess/leaderboard/"],
        ADMIN: sorted(admin_pages.union(_FOR_STAFF.split())),
    }
    return [(viewer, address) for viewer, addresses in by_viewer.items() for address in addresses]


def exports():
    return [
        *((VISITOR, address) for address in _EXPORTS.split()),
        (REGULAR, "/accounts/download/"),
        (ADMIN, "/admin/bank/clue/export/csv/"),
    ]


class Browser:
    """Fetches from the site that was connected when it was made."""

    def __init__(self):
        self.clients = {name: Client(SERVER_NAME="localhost") for name in (VISITOR, REGULAR, NEWCOMER, ADMIN)}
        for user in User.objects.filter(username__in=self.clients):
            self.clients[user.username].force_login(user, "django.contrib.auth.backends.ModelBackend")
        room = Room.objects.ended().filter(daily=None).first()
        clue = Clue.objects.filter(squares__room=room).earliest("pk")
        match = Match.objects.series().filter(seats__player__slug="jev").earliest("pk")
        game = Game.objects.filter(match=match).earliest("pk")
        ladder = Standing.objects.filter(span="all")
        self.names = {
            **{name: Player.objects.get(name=name).slug for name in (REGULAR, NEWCOMER)},
            **{
                model._meta.model_name: model.objects.latest("pk").pk
                for model in (Call, Finding, Group, Verdict)
            },
            "appeal": Appeal.objects.open().latest("pk").pk,
            "room": room.code,
            "square": Square.objects.filter(room=room).earliest("pk").pk,
            "clue": clue.pk,
            "category": clue.category_id,
            "first_day": DailyBoard.objects.earliest("day").day,
            "contender": ladder.latest("games").contender_id,
            "middle_page": ladder.count() // 50 + 1,
            "match": match.pk,
            "largest": Match.objects.earliest("pk").pk,
            **{each: Match.objects.filter(status=each).earliest("pk").pk for each in ("draft", "running")},
            "game": game.pk,
            "job": game.key,
            "live_game": Game.objects.live().earliest("pk").pk,
            "own_game": Game.objects.live().get(white__name=REGULAR).pk,
            "live": Room.objects.watchable().first().code,
            "waiting": Room.objects.get(status="waiting").code,
            "suite": SuiteRun.objects.latest("planned", "pk").pk,
            "quiz": Comparison.objects.latest("pk").pk,
            "user": User.objects.get(username=REGULAR).pk,
            "player": Player.objects.get(slug="jev").pk,
            "configuration": 1,
            "entry": Side.objects.filter(player__slug="jev").earliest("pk").entry_id,
        }

    def fetch(self, viewer, address):
        client, path = self.clients[viewer], address.format(**self.names)
        if (viewer, address) not in FORMS:
            response = client.get(path)
            assert response.status_code < 400, (address, response.status_code)
            assert "next=" not in response.get("Location", ""), address
            return response
        with transaction.atomic():
            response = client.post(path, FORMS[viewer, address])
            transaction.set_rollback(True)
        assert response.status_code == 302, (address, response.status_code)
        return response
