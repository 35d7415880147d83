"""Who may do what: every address and every socket action."""

from typing import NamedTuple

NOBODY = frozenset()
ADMIN = frozenset({"admin"})
CURATORS, MODERATORS, OPERATORS = (ADMIN | {role} for role in ("curator", "moderator", "operator"))
STAFF = CURATORS | MODERATORS | OPERATORS
OWNER = frozenset({"player"})
PEOPLE = STAFF | OWNER | {"outsider"}
ANYONE = PEOPLE | {"visitor"}


class May(NamedTuple):
    get: frozenset = NOBODY
    post: frozenset = NOBODY


def rows(addresses, get=NOBODY, post=NOBODY, under="/"):
    return {under + address.removeprefix("."): May(get, post) for address in addresses.split()}


def model_admin(model, *, view=ADMIN, add=NOBODY, change=NOBODY, delete=NOBODY):
    under = f"/admin/{model}/"
    row = f"{{{model.partition('/')[2]}}}"
    return {
        **rows(f". {row}/history/", view, view, under),
        **rows(f"{row}/", STAFF, STAFF, under),  # It only redirects to the next.
        **rows(f"{row}/change/", view, change, under),
        **rows("add/", add, add, under),
        **rows(f"{row}/delete/", delete, delete, under),
    }


def by(roles):
    return dict.fromkeys(("view", "add", "change", "delete"), roles)


ACCOUNTS, CHESS, TRIVIA, CLUES = "/accounts/", "/chess/", "/jevpardy/", "/admin/bank/clue/"
PAGES = {
    **rows(". healthz local-model/ players/jev/", ANYONE),
    **rows("local-model/retry/", post=PEOPLE),
    **rows("me/", PEOPLE),
    **rows("spending/ quiz/{quiz}/", OPERATORS),
    **rows("quiz/", OPERATORS, OPERATORS),
    **rows("quiz/{quiz}/stop/", post=OPERATORS),
    # Accounts
    **rows("login/ signup/ reset/ reset/MQ/wrong-token/", ANYONE, ANYONE, ACCOUNTS),
    **rows("logout/", NOBODY, ANYONE, ACCOUNTS),
    **rows(". password/ delete/", PEOPLE, PEOPLE, ACCOUNTS),
    **rows("download/", PEOPLE, NOBODY, ACCOUNTS),
    **rows("first-admin/wrong-token/", NOBODY, NOBODY, ACCOUNTS),
    # Chess
    **rows(".", ANYONE, PEOPLE, CHESS),
    **rows(
        "boards/4/ history/ history/matches/ leaderboard/ leaderboard.csv games.json", ANYONE, under=CHESS
    ),
    **rows(
        "pieces/wk.svg suites/ suites/{suite}/ games/{game}.pgn matches/{match}.json", ANYONE, under=CHESS
    ),
    **rows(". standing/ calls/1/ review/", ANYONE, under="/chess/games/{game}/"),
    **rows(". progress/ results/", ANYONE, under="/chess/matches/{match}/"),
    **rows("matches/new/ matches/{match}/again/", PEOPLE, PEOPLE, CHESS),
    **rows("matches/{draft}/", OWNER | OPERATORS, NOBODY, CHESS),
    **rows("matches/{draft}/again/", OWNER | OPERATORS, OWNER | OPERATORS, CHESS),
    **rows("matches/{draft}.json matches/{draft}/progress/ matches/{draft}/results/", under=CHESS),
    **rows("start/ pause/ resume/ stop/", NOBODY, OWNER | OPERATORS, "/chess/matches/{match}/"),
    **rows("resume/ stop/", NOBODY, OPERATORS, "/chess/matches/{budgeted}/"),
    # Jevpardy
    **rows(". now/ daily/ daily/{day}/ rooms/{room}/ games/ games.csv", ANYONE, under=TRIVIA),
    **rows("leaderboard/ leaderboard.json games/{played}/ games/{played}.json", ANYONE, under=TRIVIA),
    **rows("games/{played}/clues/{square}/", ANYONE, under=TRIVIA),
    **rows("rooms/{live}/ games/{live}.json", ANYONE, under=TRIVIA),
    **rows("clues/{open_square}/ clues/{open_square}/report/", under="/jevpardy/games/{live}/"),
    **rows("new/ daily/play/ rooms/{room}/join/", PEOPLE, PEOPLE, TRIVIA),
    **rows("rooms/{room}/leave/", NOBODY, PEOPLE, TRIVIA),
    **rows("clues/{square}/report/ appeals/{attempt}/", NOBODY, OWNER, "/jevpardy/games/{played}/"),
    **rows("rooms/{daily}/ games/{daily}/ games/{daily}.json", OWNER, under=TRIVIA),
    **rows("games/{daily}/clues/{daily_square}/", OWNER, under=TRIVIA),
    # The admin
    **rows("admin/login/", ANYONE, ANYONE),
    **rows("admin/ admin/password_change/", STAFF, STAFF),
    **rows("admin/jsi18n/ admin/password_change/done/", STAFF),
    **rows("admin/logout/", post=STAFF),
    **rows("admin/nothing-here admin/r/{room_type}/1/"),
    **rows("admin/autocomplete/?app_label=bank&model_name=clue&field_name=category", CURATORS),
    **rows("admin/bank/ admin/judge/appeal/calibration/", CURATORS, CURATORS),
    **rows("import/ import/progress/ export/csv/", CURATORS, CURATORS, CLUES),
    **rows("try/ {clue}/rule/ {clue}/dismiss/", NOBODY, CURATORS, CLUES),
    **rows("admin/bank/finding/run/", post=CURATORS),
    **rows("admin/players/user/{user}/password/", ADMIN, ADMIN),
    **model_admin("bank/clue", **by(CURATORS)),
    **model_admin("bank/category", **by(CURATORS)),
    **model_admin("bank/finding", view=CURATORS, change=CURATORS),
    **rows("admin/bank/finding/{finding}/change/", STAFF, STAFF),  # It only redirects to the clue.
    **model_admin("judge/appeal", view=CURATORS, change=CURATORS),
    **model_admin("judge/verdict"),
    **model_admin("judge/configuration", change=ADMIN),
    **model_admin("players/user", view=MODERATORS, add=ADMIN, change=MODERATORS, delete=ADMIN),
    **model_admin("players/player", **by(ADMIN)),
    **model_admin("players/call"),
    **model_admin("auth/group", **by(ADMIN)),
    **model_admin("arena/game"),
    **model_admin("arena/match"),
    **model_admin("live/job", change=ADMIN, delete=ADMIN),
}

WATCHING = {"sync": ANYONE}
SOCKETS = {
    "ws/chess/<int:pk>/": {**WATCHING, "move": OWNER, "resign": OWNER},
    "ws/chess/<int:pk>/board/": {**WATCHING, "move": NOBODY, "resign": NOBODY},
    "ws/jevpardy/<slug:code>/": {
        **WATCHING,
        **dict.fromkeys(("start", "pick", "buzz", "answer", "pass", "next"), OWNER),
        "pong": ANYONE,
    },
    "<path:rest>": {},
}
