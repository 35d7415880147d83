from typing import Any

from django.apps import AppConfig


class JevpardyConfig(AppConfig):
    name = "jevpardy"

    def ready(self) -> None:
        from jevpardy import exports
        from jevpardy.corrections import follow_verdict
        from jevpardy.rebuilding import rebuild_now
        from jevpardy.rooms.seating import leave_all
        from judge.signals import appeal_upheld
        from live import jobs
        from live.setup import rebuilding, serving
        from players.accounts.signals import barred, collecting_data

        jobs.register("room", "jevpardy.rooms.host.host_room")
        jobs.register("ladder", "jevpardy.rebuilding.job")
        appeal_upheld.connect(follow_verdict)
        rebuilding.connect(rebuild_now)
        collecting_data.connect(exports.personal_data)
        barred.connect(leave_all)
        serving.connect(_warm_up)


def _warm_up(**_: Any) -> None:
    """Load now what the first game would otherwise load while others wait."""
    from jevpardy import ladder, spelling

    spelling.warm_up()
    ladder.rating_model()
