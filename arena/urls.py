from django.urls import path, re_path

from arena.views import exports, game, history, inspector, leaderboard, lobby, match, pieces, reviews, suites

app_name = "arena"

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("boards/<int:room>/", lobby.boards, name="boards"),
    path("games/<int:pk>/", game.watch, name="game"),
    path("games/<int:pk>/standing/", game.standing, name="game_standing"),
    path("games/<int:pk>/calls/<int:ply>/", inspector.calls, name="calls"),
    path("matches/new/", match.new, name="match_new"),
    path("matches/<int:like>/again/", match.new, name="match_again"),
    path("matches/<int:pk>/", match.watch, name="match"),
    path("matches/<int:pk>/progress/", match.progress, name="match_progress"),
    path("matches/<int:pk>/results/", match.report, name="match_results"),
    *(
        path(f"matches/<int:pk>/{action}/", match.steer, {"action": action}, name=f"match_{action}")
        for action in ("start", "pause", "resume", "stop")
    ),
    path("history/", history.games, name="history"),
    path("history/matches/", history.matches, name="match_history"),
    path("leaderboard/", leaderboard.show, name="leaderboard"),
    re_path(r"^leaderboard\.(?P<extension>csv|json)$", leaderboard.export, name="leaderboard_export"),
    re_path(r"^games\.(?P<extension>pgn|csv|json)$", exports.games, name="games_export"),
    path("games/<int:pk>.pgn", exports.game, name="game_pgn"),
    path("games/<int:pk>/review/", reviews.show, name="game_review"),
    re_path(
        r"^matches/(?P<pk>[0-9]{1,18})\.(?P<extension>pgn|csv|json)$", exports.match, name="match_export"
    ),
    path("suites/", suites.index, name="suites"),
    path("suites/<int:pk>/", suites.run, name="suite_run"),
    re_path(r"^pieces/(?P<colour>[wb])(?P<kind>[pnbrqk])\.svg$", pieces.drawing, name="piece"),
]
