from django.urls import path, re_path

from arena.views import exports, leaderboard, reviews, suites

urlpatterns = [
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
]
