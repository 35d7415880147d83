from django.apps import AppConfig


class ArenaConfig(AppConfig):
    name = "arena"
    verbose_name = "Chess"

    def ready(self) -> None:
        from arena.bots import seed_bots
        from arena.followups import queue_followups
        from arena.signals import game_finished
        from live import jobs
        from live.setup import seeding

        seeding.connect(seed_bots)
        game_finished.connect(queue_followups)
        jobs.register("chess", "arena.play.play")
        jobs.register("orphan", "arena.orphans.watch")
        jobs.register("match", "arena.preflight.run")
        jobs.register("ratings", "arena.ratings.store.job")
        jobs.register("reviews", "arena.analysis.queue.job")
