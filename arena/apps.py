from django.apps import AppConfig


class ArenaConfig(AppConfig):
    name = "arena"
    verbose_name = "Chess"

    def ready(self) -> None:
        from arena.bots import seed_bots
        from live import jobs
        from live.setup import seeding

        seeding.connect(seed_bots)
        jobs.register("chess", "arena.play.play")
        jobs.register("match", "arena.preflight.run")
