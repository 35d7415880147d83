"""The filters of the history, the leaderboard and their exports. They make addresses that can be shared."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any

from django import forms
from django.db.models import Exists, F, OuterRef, Q

from arena.models import Colour, Entry, Game, Hints, Match, Protocol, Rating, Seat, Termination
from arena.models.game import GameQuerySet
from arena.models.match import MatchQuerySet
from arena.models.rating import RatingQuerySet
from players.models import Player

RESULTS = {
    Colour.WHITE: {"won": Game.Result.WHITE_WINS, "drawn": Game.Result.DRAW, "lost": Game.Result.BLACK_WINS},
    Colour.BLACK: {"won": Game.Result.BLACK_WINS, "drawn": Game.Result.DRAW, "lost": Game.Result.WHITE_WINS},
}


def _choice(options: Iterable[tuple[str, Any]], **more: Any) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[("", "Any"), *options], required=False, **more)


def _player() -> "forms.ModelChoiceField[Player]":
    errors = {"invalid_choice": "There is no such player."}
    return forms.ModelChoiceField(
        Player.objects.all(), to_field_name="slug", required=False, error_messages=errors
    )


def _entry() -> "forms.ModelChoiceField[Entry]":
    entries = Entry.objects.select_related("player")
    errors = {"invalid_choice": "There is no such rated entry."}
    return forms.ModelChoiceField(entries, required=False, widget=forms.HiddenInput, error_messages=errors)


class PromptFilter(forms.Form):
    protocol = _choice((name, name.title()) for name in Protocol.values)
    hints = _choice(Hints.choices)


class BoardFilter(PromptFilter):
    fallbacks = forms.ChoiceField(
        label="Fallback games", choices=[("", "Left out"), ("counted", "Counted")], required=False
    )

    def ratings(self) -> RatingQuerySet:
        """Bots and people see no prompt, so no protocol or hints filter them out."""
        chosen = self.cleaned_data
        prompt = {f"entry__{name}": chosen[name] for name in ("protocol", "hints") if chosen[name]}
        ratings = Rating.objects.filter(with_fallbacks=bool(chosen["fallbacks"]))
        if prompt:
            ratings = ratings.filter(Q(**prompt) | Q(entry__protocol=""))
        return ratings.select_related("entry__player")


class Filter(PromptFilter):
    player = _player()

    field_order = ["player"]

    def offer_players(self, *people: Player) -> None:
        """Fill the menus. People are too many to list, so only those given or already chosen appear."""
        menus = [name for name in ("player", "against") if name in self.fields]
        chosen = [player for name in menus if (player := self.cleaned_data.get(name))]
        names = {each.slug: each.name for each in [*people, *chosen, *Player.objects.machines()]}
        for name in menus:
            self.fields[name].widget.choices = [("", "Anyone"), *names.items()]

    def _given(self, **lookups: str) -> Q:
        """Each lookup set to the value of the named field, leaving out the empty fields."""
        return Q(**{lookup: value for lookup, name in lookups.items() if (value := self.cleaned_data[name])})


class GameFilter(Filter):
    against = _player()
    entry = _entry()
    opponent = _entry()
    match = forms.ModelChoiceField(
        Match.objects.all(),
        required=False,
        widget=forms.HiddenInput,
        error_messages={"invalid_choice": "There is no such match."},
    )
    outcome = _choice([("won", "Won"), ("drawn", "Drawn"), ("lost", "Lost")])
    termination = _choice(Termination.choices, label="Ending")
    status = _choice(option for option in Game.Status.choices if option[0] != Game.Status.WAITING)
    fallbacks = _choice([("with", "With"), ("without", "Without")])
    rated = _choice([("1", "Rated"), ("0", "Unrated")])
    # The games behind a rating, in the leaderboard's two views.
    counted = _choice([("rated", "Rated"), ("with_fallbacks", "With fallbacks")], widget=forms.HiddenInput)

    field_order = ["player", "against", "outcome", "termination"]

    def games(self) -> GameQuerySet:
        return self.either_colour().filter(reduce(or_, self.seatings()))

    def either_colour(self) -> GameQuerySet:
        """The games that pass every filter except those in `seatings`."""
        terms = self._given(
            **{name: name for name in ("match", "protocol", "hints", "termination", "status")}
        )
        games = Game.objects.begun().filter(terms)
        if fallbacks := self.cleaned_data["fallbacks"]:
            games = games.filter(fallbacks__gt=0) if fallbacks == "with" else games.filter(fallbacks=0)
        if self.cleaned_data["outcome"] and self.cleaned_data["player"]:
            # Nobody wins or loses against themselves.
            games = games.exclude(white=F("black"))
        if rated := self.cleaned_data["rated"]:
            games = games.filter(rated=rated == "1")
        if counted := self.cleaned_data["counted"]:
            games = games.rated() if counted == "rated" else games.rated_but_for_fallbacks()
            if (entry := self.cleaned_data["entry"]) and not entry.player.is_person:
                games = games.between_machines()
        return games

    def seatings(self) -> list[Q]:
        """The player as White, and as Black. With nobody named, an outcome is White's."""
        named = any(self.cleaned_data[name] for name in ("player", "against", "entry", "opponent"))
        return [self._seated_as(colour) for colour in (list(Colour) if named else [Colour.WHITE])]

    def _seated_as(self, colour: Colour) -> Q:
        own, other = colour.value, colour.other.value
        seats = {own: "player", other: "against", f"{own}_entry": "entry", f"{other}_entry": "opponent"}
        outcome = self.cleaned_data["outcome"]
        return self._given(**seats) & (Q(result=RESULTS[colour][outcome]) if outcome else Q())


class MatchFilter(Filter):
    status = _choice(option for option in Match.Status.choices if option[0] != Match.Status.DRAFT)

    def matches(self) -> MatchQuerySet:
        terms = self._given(protocol="protocol", hints="hints", status="status")
        matches = Match.objects.series().exclude(status=Match.Status.DRAFT).filter(terms)
        if player := self.cleaned_data["player"]:
            matches = matches.filter(Exists(Seat.objects.filter(match=OuterRef("pk"), player=player)))
        return matches
