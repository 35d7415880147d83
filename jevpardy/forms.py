from typing import Any

from django import forms
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Length
from django.utils import timezone

from jevpardy.models import Room, Seat, Span
from jevpardy.models.room import pace_choices
from jevpardy.rooms.seating import Terms, opponents
from jevpardy.rules.pace import DEFAULT_PACE
from jevpardy.spelling import DECODERS, DEFAULT_DECODER
from players.models import Player

LARGEST_ID = 2**31 - 1
MOST_SUGGESTED = 8


class NewGameForm(forms.Form):
    """A field that is not sent takes its default, so a bare button starts the default game."""

    rules = forms.ChoiceField(choices=Room.Rules)
    pace = forms.ChoiceField(choices=pace_choices)
    llm = forms.ChoiceField(label="LLM", required=False)
    speller = forms.ChoiceField(required=False)
    decoder = forms.ChoiceField(
        label="Speller's decoder",
        choices={name: name.capitalize() for name in DECODERS},
        help_text="Classic asks for one letter at a time, lookahead for several, words for whole words.",
    )
    by_invite = forms.BooleanField(required=False)

    def __init__(self, data: dict[str, Any] | None = None) -> None:
        seats = dict(zip(("llm", "speller"), opponents(), strict=True))
        defaults = {"rules": Room.Rules.CLASSIC, "pace": DEFAULT_PACE, "decoder": DEFAULT_DECODER}
        defaults |= {name: players[0].slug for name, players in seats.items() if players}
        super().__init__(None if data is None else {**defaults, **data}, initial=defaults)
        self._players = {player.slug: player for players in seats.values() for player in players}
        for name, players in seats.items():
            choices = [(player.slug, player.name) for player in players]
            self.fields[name].choices = [*choices, ("", "Nobody")]  # type: ignore[attr-defined]

    @staticmethod
    def data_like(room: Room) -> dict[str, object]:
        data = {"rules": room.rules, "pace": room.pace, "by_invite": room.by_invite, "llm": "", "speller": ""}
        for seat in room.seats.all():
            if not seat.player.is_person:
                data[seat.kind] = seat.player.slug
            if seat.decoder:
                data["decoder"] = seat.decoder
        return data

    def terms(self) -> Terms:
        chosen = {name: self._players.get(self.cleaned_data[name]) for name in ("llm", "speller")}
        return Terms(**{**self.cleaned_data, **chosen})


class HistoryFilter(forms.Form):
    FILTERS = ("player", "rules", "winner", "span", "contender")

    player = forms.CharField(
        required=False, max_length=150, widget=forms.SearchInput({"placeholder": "Anyone"})
    )
    rules = forms.ChoiceField(
        required=False, choices=[("", "Any"), *Room.Rules.choices, ("daily", "Daily board")]
    )
    winner = forms.ChoiceField(required=False, choices=[("", "Anyone"), *Room.Side.choices])
    span = forms.ChoiceField(required=False, choices=Span, label="When")
    contender = forms.IntegerField(
        required=False, min_value=1, max_value=LARGEST_ID, widget=forms.HiddenInput
    )
    before = forms.IntegerField(required=False, min_value=1, max_value=LARGEST_ID, widget=forms.HiddenInput)
    after = forms.IntegerField(required=False, min_value=1, max_value=LARGEST_ID, widget=forms.HiddenInput)

    def finish_orders(self) -> QuerySet[Any, int | None]:
        """The matching games, newest first. A player's come from their seats, which are indexed for it."""
        chosen = self.cleaned_data
        of_room: dict[str, object] = {"winning_side": chosen["winner"]} if chosen["winner"] else {}
        if chosen["rules"]:
            of_room |= {"daily__isnull": False} if chosen["rules"] == "daily" else {"rules": chosen["rules"]}
        of_seat: dict[str, object] = {"contender": chosen["contender"]} if chosen["contender"] else {}
        if name := chosen["player"]:
            player = (
                Player.objects.filter(slug=name).first() or Player.objects.filter(name__iexact=name).first()
            )
            of_seat["player"] = player.pk if player else 0
        games = (
            Seat.objects.filter(**of_seat, **{f"room__{key}": value for key, value in of_room.items()})
            if of_seat
            else Room.objects.filter(**of_room)
        )
        orders = games.filter(
            finish_order__gte=max(self._first_order(), (chosen["after"] or 0) + 1),
            finish_order__lt=chosen["before"] or LARGEST_ID,
        )
        return orders.order_by("-finish_order").values_list("finish_order", flat=True)

    def names_like(self) -> QuerySet[Player]:
        """Those who have played, and whose names hold what was typed and more."""
        typed = self.cleaned_data["player"]
        has_played = Exists(Seat.objects.filter(player=OuterRef("pk"), finish_order__isnull=False))
        alike = Player.objects.filter(has_played, name__icontains=typed).exclude(name__iexact=typed)
        return alike.order_by(Length("name"), "name")[:MOST_SUGGESTED]

    def _first_order(self) -> int:
        first_day = Span(self.cleaned_data["span"] or Span.ALL).first_day(timezone.localdate())
        if first_day is None:
            return 1
        midnight = timezone.localtime().replace(*first_day.timetuple()[:6], microsecond=0)
        since = Room.objects.filter(ended_at__gte=midnight, finish_order__isnull=False).order_by("ended_at")
        return since.values_list("finish_order", flat=True).first() or LARGEST_ID
