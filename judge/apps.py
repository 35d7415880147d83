from typing import Any

from django.apps import AppConfig


def warm_up(**_: Any) -> None:
    from judge import offline

    offline.warm_up()


class JudgeConfig(AppConfig):
    name = "judge"

    def ready(self) -> None:
        from live.setup import serving

        serving.connect(warm_up)
