"""The forms that start a game and draft a match. `organising.terms` decides what is allowed."""

from typing import Any

from django import forms
from django.conf import settings

from arena.models import Hints, Match, Protocol
from arena.models.match import DEFAULT_BUDGET_USD
from arena.organising.rights import is_trusted
from arena.refereeing import harness
from players.local import weights
from players.models import Player, User


class Roster:
    """The machines, and the person if there is one, as the options of a form."""

    def __init__(self, person_id: int | None = None, *, may_pay: bool = True) -> None:
        players = list(Player.objects.machines().filter(enabled=True).order_by("pk"))
        if person_id:
            players += Player.objects.filter(user=person_id)
        self.by_slug = {player.slug: player for player in players}
        self.barred = {each.slug: reason for each in players if (reason := harness.unavailable_reason(each))}
        self.staff_only = {each.slug for each in players if each.is_hosted and not may_pay} - set(self.barred)
        self.barred |= dict.fromkeys(self.staff_only, "Only staff can start a match with a paid model.")

    def offer(self, field: Any) -> None:
        groups: dict[str, list[tuple[str, str]]] = {"People": [], "Models": [], "Bots": [], "Unavailable": []}
        for slug, player in self.by_slug.items():
            if slug in self.barred:
                lack = "needs a key" if player.is_hosted else "not installed"
                lack = "staff only" if slug in self.staff_only else lack
                groups["Unavailable"].append((slug, f"{player.name} ({lack})"))
            elif player.is_person:
                groups["People"].append((slug, f"You ({player.name})"))
            else:
                groups["Bots" if player.is_bot else "Models"].append((slug, player.name))
        field.choices = [group for group in groups.items() if group[1]]
        field.widget.roster = self

    def suggested_pair(self) -> list[str]:
        """Two hosted models if there are keys, else the local model and a bot, else two bots."""
        ready = [player for slug, player in self.by_slug.items() if slug not in self.barred]
        hosted = [player for player in ready if player.is_hosted]
        local = [player for player in ready if player.is_local]
        if weights.status().stage == weights.Stage.FAILED:
            local = []
        bots = [player for player in ready if player.is_bot]
        return [player.slug for player in [*(hosted or local[:1]), *bots]][:2]


class BarringWidget(forms.widgets.ChoiceWidget):
    """Shows the players who cannot play now, but greyed out."""

    roster: Roster

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["disabled"] = value in self.roster.barred
        option["attrs"]["data-local"] = self.roster.by_slug[value].is_local
        return option


class PlayerMenu(BarringWidget, forms.Select):
    pass


class PlayerBoxes(BarringWidget, forms.CheckboxSelectMultiple):
    pass


class GameForm(forms.Form):
    white = forms.ChoiceField(widget=PlayerMenu)
    black = forms.ChoiceField(widget=PlayerMenu)
    protocol = forms.ChoiceField(choices=Protocol.choices, initial=Protocol.CHOICE)
    hints = forms.ChoiceField(choices=Hints.choices, initial=Hints.NONE)

    def __init__(self, data: Any, *, person_id: int | None, initial: dict[str, Any]) -> None:
        self.roster = Roster(person_id)
        suggested = dict(zip(("white", "black"), self.roster.suggested_pair(), strict=False))
        super().__init__(data, initial=suggested | initial)
        self.roster.offer(self.fields["white"])
        self.roster.offer(self.fields["black"])

    def players(self) -> list[Player]:
        return [self.roster.by_slug[self.cleaned_data[colour]] for colour in ("white", "black")]


class MatchForm(forms.ModelForm[Match]):
    first = forms.ChoiceField(
        label="First player", widget=PlayerMenu, help_text="The result is stated for this one."
    )
    opponents = forms.MultipleChoiceField(
        widget=PlayerBoxes,
        help_text="With more than one, everybody plays everybody.",
        error_messages={"required": "Pick at least one opponent."},
    )

    class Meta:
        model = Match
        fields = [
            "protocol",
            "hints",
            "on_invalid",
            "games_per_pairing",
            "parallel",
            "max_moves",
            "start",
            "start_fen",
            "seed",
            "budget_usd",
            "preflight",
            "sprt",
            "sprt_elo0",
            "sprt_elo1",
        ]
        labels = {"start": "Start from", "parallel": "Games at once"}
        help_texts = {
            "games_per_pairing": "For each two players. Colours alternate.",
            "parallel": "",
            "sprt": "A sequential test ends the match once the games favour one of two Elo leads.",
            "budget_usd": "A hard limit, retries included. The match pauses when it is reached.",
        }

    def __init__(self, data: Any, *, creator: User, like: Match | None) -> None:
        """`like` is an earlier match whose settings fill the form."""
        self.roster = Roster(may_pay=is_trusted(creator) or settings.PLAYERS_START_PAID_MATCHES)
        slugs = [player.slug for player in like.players] if like else self.roster.suggested_pair()
        initial = forms.model_to_dict(like, self.Meta.fields) if like else {"budget_usd": DEFAULT_BUDGET_USD}
        initial |= {"first": next(iter(slugs), None), "opponents": slugs[1:]}
        super().__init__(data, initial=initial, instance=Match(creator=creator))
        self.roster.offer(self.fields["first"])
        self.roster.offer(self.fields["opponents"])
        if not is_trusted(creator):
            del self.fields["budget_usd"]

    def players(self) -> list[Player]:
        first, opponents = self.cleaned_data["first"], self.cleaned_data["opponents"]
        # Ticking the first player too means self-play only when nobody else is ticked.
        others = [slug for slug in dict.fromkeys(opponents) if slug != first] or [first]
        return [self.roster.by_slug[slug] for slug in (first, *others)]


class ResumeForm(forms.Form):
    budget_usd = forms.FloatField(label="Budget in dollars", required=False, min_value=0)
    skip_preflight = forms.BooleanField(required=False)
