from django.urls import include, path, re_path

from arena.views import game, history, inspector, lobby, match, pieces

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
    path("", include("arena.results_urls")),
    re_path(r"^pieces/(?P<colour>[wb])(?P<kind>[pnbrqk])\.svg$", pieces.drawing, name="piece"),
]
