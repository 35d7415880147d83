from django.urls import path, re_path

from jevpardy.views import play, replay, results

app_name = "jevpardy"
urlpatterns = [
    path("", play.lobby, name="lobby"),
    path("now/", play.now, name="now"),
    path("new/", play.new_game, name="new_game"),
    path("daily/", results.daily_ranking, name="daily"),
    path("daily/play/", play.play_daily, name="play_daily"),
    path("daily/<day>/", results.daily_ranking, name="daily"),
    path("rooms/<slug:code>/", play.room, name="room"),
    path("rooms/<slug:code>/join/", play.join, name="join"),
    path("rooms/<slug:code>/leave/", play.leave, name="leave"),
    path("games/", results.history, name="history"),
    re_path(r"^games\.(csv|json)$", results.history_export, name="history_export"),
    path("games/<slug:code>/", replay.replay, name="replay"),
    path("games/<slug:code>.json", replay.replay, {"as_json": True}, name="replay_json"),
    path("games/<slug:code>/clues/<int:square_id>/", replay.recap, name="recap"),
    path("games/<slug:code>/clues/<int:square_id>/report/", replay.report, name="report"),
    path("games/<slug:code>/appeals/<int:attempt_id>/", replay.appeal, name="appeal"),
    path("leaderboard/", results.leaderboard, name="leaderboard"),
    re_path(r"^leaderboard\.(csv|json)$", results.leaderboard_export, name="leaderboard_export"),
]
