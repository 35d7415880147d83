from typing import Any

from django.apps import AppConfig


class ArenaConfig(AppConfig):
    name = "arena"
    verbose_name = "Chess"

    def ready(self) -> None:
        from arena.bots import seed_bots
        from arena.followups import queue_followups
        from arena.reports.personal import personal_data
        from arena.signals import game_finished
        from live import jobs
        from live.setup import rebuilding, seeding
        from players.accounts.signals import barred, collecting_data

        collecting_data.connect(personal_data)
        barred.connect(_halt_matches)
        seeding.connect(seed_bots)
        rebuilding.connect(_rebuild_ratings)
        game_finished.connect(queue_followups)
        jobs.register("chess", "arena.refereeing.play.play")
        jobs.register("orphan", "arena.organising.orphans.watch")
        jobs.register("match", "arena.organising.preflight.run")
        jobs.register("ratings", "arena.ratings.store.job")
        jobs.register("report", "arena.reports.kept.job")
        jobs.register("reviews", "arena.analysis.queue.job")


def _halt_matches(**sent: Any) -> None:
    from arena.organising.matches import halt_all

    halt_all(sent["player"])


def _rebuild_ratings(**_: object) -> str:
    from arena.ratings.store import rebuild

    return f"Chess: rated {rebuild()} entries."
