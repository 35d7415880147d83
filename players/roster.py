"""The built-in models. Each hosted one becomes available when its key is set."""

from collections.abc import Iterable
from typing import Any

from players.models import Player
from players.vendors import LOCAL


def built_in_models() -> list[Player]:
    return [
        Player(slug="jev", name="Jev", vendor="typesafe", model="jev-1.14.0"),
        Player(slug="gpt-5.4-nano", name="GPT-5.4 nano", vendor="openai", model="gpt-5.4-nano"),
        Player(slug="gpt-5.4-mini", name="GPT-5.4 mini", vendor="openai", model="gpt-5.4-mini"),
        Player(slug="local-llm", name="Local LLM", vendor=LOCAL),
        Player(slug="local-speller", name="Local Speller", vendor=LOCAL),
        Player(slug="gpt-6-luna", name="GPT-6 Luna", vendor="openai", model="gpt-6-luna", effort="none"),
        _thinker("claude-haiku-5-5", "Claude Haiku 5.5", "anthropic"),
        _thinker("claude-opus-5-5", "Claude Opus 5.5", "anthropic"),
        _thinker("gemini-3.8-flash", "Gemini 3.8 Flash", "gemini"),
        Player(
            slug="deepseek-flash",
            name="DeepSeek Flash",
            vendor="deepseek",
            model="deepseek-flash",
            effort="none",
        ),
        Player(
            slug="jev-openrouter",
            name="Jev via OpenRouter",
            vendor="openrouter-system-one",
            model="typesafe/jev-1.14",
        ),
    ]


def _thinker(model: str, name: str, vendor: str) -> Player:
    """A model that may reason whatever it is told."""
    return Player(slug=model, name=name, vendor=vendor, model=model, effort="low", reasoning_room=2048)


def add_missing(players: Iterable[Player]) -> None:
    """Never touches an existing row, so an admin's edits stay."""
    known = set(Player.objects.machines().values_list("slug", flat=True))
    Player.objects.bulk_create([new for new in players if new.slug not in known], ignore_conflicts=True)


def seed_models(**_: Any) -> None:
    add_missing(built_in_models())
