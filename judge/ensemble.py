"""The offline judge, with an independent hosted model for the cases that it is unsure of."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from asgiref.sync import async_to_sync

from judge import offline
from judge.assistants import are_one_model, probability_of
from judge.cases import CALIBRATED, CURATOR, Case, Ruling
from judge.models import Configuration, Mode
from judge.rules.examination import MAX_RESPONSE
from live.db import in_db
from players.calls import CallContext, CallFailed
from players.models import Player

SITE = "site"
_AT_ONCE = 8


class NoSuchJudge(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class Panel:
    """Who rules, and on what. With no assistant, `absence` says why one was expected."""

    configuration: Configuration
    assistant: Player | None = None
    alone: bool = False  # the assistant takes every case, not only the uncertain ones
    absence: str = ""

    def refers(self, case: Case, ruling: Ruling) -> bool:
        if not (self.assistant or self.absence) or ruling.decided_by == CURATOR:
            return False
        if self.alone:
            return bool(case.response.strip()) and len(case.response) <= MAX_RESPONSE
        low, high = self.configuration.unsure_from, self.configuration.unsure_to
        return ruling.decided_by == CALIBRATED and low <= ruling.probability <= high

    async def review(self, case: Case, ruling: Ruling, context: CallContext) -> Ruling:
        """The final ruling, given the offline one."""
        if not self.refers(case, ruling):
            return ruling
        if not self.assistant:
            return _standing(ruling, self.absence)
        name, seconds = self.assistant.name, self.configuration.patience
        try:
            async with asyncio.timeout(seconds):
                probability = await probability_of(case, self.assistant, context)
        except TimeoutError:
            return _standing(ruling, f"{name} gave no ruling within {seconds:g} seconds")
        except CallFailed as error:
            return _standing(ruling, str(error))
        correct = probability >= (0.5 if self.alone else self.configuration.threshold)
        reason = f"{name} ruled that this {'means' if correct else 'is not'} the answer."
        return Ruling(correct, round(probability, 4), reason, self.assistant.slug)

    def rule_all(
        self, cases: Sequence[Case], context: CallContext, advance: Callable[[], object] = lambda: None
    ) -> list[Ruling]:
        """Rule on many cases. The offline work stays on the caller's thread, off any event loop."""
        rulings, referred = [], []
        for index, case in enumerate(cases):
            rulings.append(offline.rule(case))
            if self.refers(case, rulings[-1]):
                referred.append(index)
            else:
                advance()

        async def take_turns() -> None:
            while referred:
                index = referred.pop()
                rulings[index] = await self.review(cases[index], rulings[index], context)
                advance()

        async def review_referred() -> None:
            await asyncio.gather(*(take_turns() for _ in range(_AT_ONCE)))

        async_to_sync(review_referred)()
        return rulings


async def judge(case: Case, *, contestant: Player | None, context: CallContext) -> Ruling:
    """Rule as the site is configured. Stores no verdict, and a provider's failure only leaves a note."""
    ruling = await asyncio.to_thread(offline.rule, case)
    panel = await in_db(site_panel, contestant)
    return await panel.review(case, ruling, context)


def site_panel(contestant: Player | None = None) -> Panel:
    configuration = Configuration.load()
    return _panel(configuration, Mode(configuration.mode), contestant)


def named_panel(name: str) -> Panel:
    """The site's judge, one of its modes, or a hosted model alone by its slug."""
    if name == SITE:
        return site_panel()
    configuration = Configuration.load()
    if name in Mode.values:
        panel = _panel(configuration, Mode(name), None)
    elif player := Player.objects.machines().filter(slug=name).first():
        if not player.is_hosted:
            raise NoSuchJudge(f"{player.name} cannot judge: only hosted models do.")
        panel = _seat(configuration, player, alone=True)
    else:
        raise NoSuchJudge(
            f"No judge is called {name!r}. Use {SITE}, {', '.join(Mode.values)} or a model's slug."
        )
    if panel.absence:
        raise NoSuchJudge(panel.absence)
    return panel


def hosted_models() -> list[Player]:
    return [player for player in Player.objects.available() if player.is_hosted]


def _panel(configuration: Configuration, mode: Mode, contestant: Player | None) -> Panel:
    if mode == Mode.OFFLINE:
        return Panel(configuration)
    if mode == Mode.ARTICLE:
        jev = Player.objects.machines().filter(slug="jev").first()
        if jev and jev.is_hosted:
            return _seat(configuration, jev, alone=True)
        return Panel(configuration, alone=True, absence="Jev is not on the roster.")

    preferred = [configuration.assistant] if configuration.assistant else []
    for player in preferred + hosted_models():
        own = contestant and are_one_model(player, contestant) and not configuration.judge_own_answers
        if player.is_hosted and not own:
            return _seat(configuration, player, alone=False)
    return Panel(configuration)


def _seat(configuration: Configuration, player: Player, *, alone: bool) -> Panel:
    reason = player.unavailable_reason
    return Panel(configuration, None if reason else player, alone, reason)


def _standing(ruling: Ruling, why: str) -> Ruling:
    return replace(ruling, note=f"{why.rstrip('.')}. The offline verdict stands.")
