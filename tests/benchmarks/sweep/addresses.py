"""Everything that can be fetched. Names in braces stand for rows that differ from site to site."""

from django.contrib import admin
from django.db import transaction
from django.test import Client

from arena.models import Game, Match, Side
from jevpardy.bank.models import Clue
from jevpardy.models import DailyBoard, Room, Square, Standing
from judge.models import Appeal, Verdict
from players.models import Call, Player, User
from tests.benchmarks.generator.population import ADMIN, NEWCOMER, REGULAR

VISITOR = "visitor"
LAST_PAGE = 10**6

_FOR_ALL = """
/  /jevpardy/  /jevpardy/daily/  /jevpardy/leaderboard/  /jevpardy/leaderboard/?span=week
/jevpardy/leaderboard/?span=day  /jevpardy/games/{room}/  /chess/  /chess/leaderboard/  /chess/history/
/chess/games/{game}/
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
/chess/history/matches/  /chess/history/matches/?player=jev
"""
_THAT_NO_GAME_FITS = """
/jevpardy/games/?player=jev&contender=1  /chess/history/?status=paused  /chess/history/?termination=stalemate
/chess/history/?protocol=blind  /chess/history/?player=jev&protocol=blind
/chess/history/?player=jev&against=jev  /chess/history/?player=jev&termination=stalemate
/chess/history/matches/?protocol=blind
"""
_FOR_PLAYERS = "/accounts/  /accounts/password/  /accounts/delete/  /chess/matches/new/"
_FOR_STAFF = """
/spending/?days=1  /spending/  /spending/?days=30  /spending/?days=365  /quiz/  /admin/
/admin/arena/game/?termination__exact=stalemate  /admin/arena/game/{game}/change/
/admin/arena/match/?kind__exact=match  /admin/arena/match/{match}/change/  /admin/bank/clue/?q=river
/admin/bank/clue/?p=20  /admin/bank/clue/{clue}/change/  /admin/bank/clue/import/
/admin/judge/appeal/?status__exact=open  /admin/judge/appeal/{appeal}/change/
/admin/judge/appeal/calibration/  /admin/judge/verdict/?correct__exact=0
/admin/judge/verdict/?overturned__exact=1  /admin/judge/verdict/?q=paris
/admin/judge/verdict/?q=zzzz&reach=all  /admin/judge/verdict/{verdict}/change/
/admin/live/job/?state__exact=parked  /admin/live/job/?q=chess.1  /admin/players/call/?model=jev
/admin/players/call/?outcome=timeout  /admin/players/call/?q=chess.1  /admin/players/call/{call}/change/
/admin/players/user/?q=guest  /admin/players/user/1/change/  /admin/players/player/1/change/
"""
_EXPORTS = """
/jevpardy/games.csv  /jevpardy/games.json  /jevpardy/games.csv?player=jev  /jevpardy/leaderboard.csv
/jevpardy/leaderboard.json  /chess/games.csv  /chess/games.json  /chess/games.pgn  /chess/games.csv?player=jev
/chess/leaderboard.csv  /chess/leaderboard.json  /chess/matches/{match}.csv  /chess/matches/{match}.json
/chess/matches/{match}.pgn
"""
FORMS = {
    (REGULAR, "/jevpardy/new/"): {"llm": "", "speller": ""},
    (NEWCOMER, "/jevpardy/daily/play/"): {},
    (REGULAR, "/chess/?play"): {"white": "greedy", "black": "random", "protocol": "choice", "hints": "none"},
    (ADMIN, "/admin/judge/appeal/{appeal}/change/?uphold"): {"_uphold": "1"},
}


def pages():
    """Who asks, and for what."""
    lists = [f"/admin/{m._meta.app_label}/{m._meta.model_name}/" for m in admin.site._registry]
    by_viewer = {
        VISITOR: (_FOR_ALL + _FOR_VISITORS + _THAT_NO_GAME_FITS).split(),
        REGULAR: (_FOR_ALL + _FOR_PLAYERS).split(),
        NEWCOMER: ["/", "/jevpardy/", "/jevpardy/leaderboard/", "/chess/", "/chess/leaderboard/"],
        ADMIN: sorted(lists + _FOR_STAFF.split()),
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
        room = Room.objects.filter(daily=None).latest("pk")
        match = Match.objects.series().filter(seats__player__slug="jev").earliest("pk")
        ladder = Standing.objects.filter(span="all")
        self.names = {
            **{name: Player.objects.get(name=name).slug for name in (REGULAR, NEWCOMER)},
            **{model._meta.model_name: model.objects.latest("pk").pk for model in (Call, Verdict)},
            "appeal": Appeal.objects.open().latest("pk").pk,
            "room": room.code,
            "square": Square.objects.filter(room=room).earliest("pk").pk,
            "clue": Clue.objects.filter(squares__room=room).earliest("pk").pk,
            "first_day": DailyBoard.objects.earliest("day").day,
            "contender": ladder.latest("games").contender_id,
            "middle_page": ladder.count() // 50 + 1,
            "match": match.pk,
            "game": Game.objects.filter(match=match).earliest("pk").pk,
            "entry": Side.objects.filter(player__slug="jev").earliest("pk").entry_id,
        }

    def fetch(self, viewer, address):
        client, path = self.clients[viewer], address.format(**self.names)
        if (viewer, address) not in FORMS:
            response = client.get(path, follow=True)
            assert response.status_code == 200, (address, response.status_code)
            return response
        with transaction.atomic():
            response = client.post(path, FORMS[viewer, address])
            transaction.set_rollback(True)
        assert response.status_code == 302, (address, response.status_code)
        return response
