from typing import Self

import chess
from django.db import models

from arena.models.choices import Colour, Fault, Hints, Protocol, Termination
from arena.models.entry import Entry
from arena.models.match import Match
from players.models import Call, Player
from players.vendors import PERSON

_FILTERED = ("white", "black", "protocol", "hints", "status", "result", "termination", "fallbacks", "rated")


def _filtering_by(first: str) -> models.Index:
    return models.Index(fields=[*dict.fromkeys([first, "id", *_FILTERED])], name=f"games_by_{first}")


class GameQuerySet(models.QuerySet["Game"]):
    def begun(self) -> Self:
        return self.exclude(status=Game.Status.WAITING)

    def live(self) -> Self:
        return self.filter(status=Game.Status.PLAYING)

    def unfinished(self) -> Self:
        return self.filter(status__in=[Game.Status.WAITING, Game.Status.PLAYING, Game.Status.PAUSED])

    def decided(self) -> Self:
        """Won, lost or drawn, however that came about."""
        return self.exclude(result=Game.Result.NONE)

    def rated(self) -> Self:
        return self.filter(rated=True)

    def rated_but_for_fallbacks(self) -> Self:
        """The rated games, and those that only a fallback kept from being so."""
        self_play = models.Q(white=models.F("black"))
        spoiled = models.Q(fallbacks__gt=0, start_fen=chess.STARTING_FEN) & ~self_play
        return self.decided().filter(models.Q(rated=True) | spoiled)

    def between_machines(self) -> Self:
        """Given joins, Postgres expects few such games, and so reads and sorts them all."""
        vendors = {
            f"{colour}_vendor": Player.objects.filter(pk=models.OuterRef(colour)).values("vendor")
            for colour in Colour.values
        }
        return self.alias(**vendors).exclude(white_vendor=PERSON).exclude(black_vendor=PERSON)

    def played_by(self, player: Player) -> Self:
        return self.filter(models.Q(white=player) | models.Q(black=player))

    def with_players(self) -> Self:
        return self.select_related("white", "black", "match")


class Game(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        PAUSED = "paused"
        FINISHED = "finished"

    class Result(models.TextChoices):
        WHITE_WINS = "1-0", "1–0"
        BLACK_WINS = "0-1", "0–1"
        DRAW = "1/2-1/2", "½–½"
        NONE = "*", "No result"

    match = models.ForeignKey(Match, models.CASCADE, related_name="games", db_index=False)
    number = models.PositiveIntegerField(help_text="From 1, within the match.")
    pair = models.PositiveIntegerField(help_text="Two games share it: one opening, colours swapped.")
    white = models.ForeignKey(Player, models.PROTECT, related_name="chess_games_as_white")
    black = models.ForeignKey(Player, models.PROTECT, related_name="chess_games_as_black")
    # Set when the game ends, since only the replies say which model played.
    white_entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="games_as_white")
    black_entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="games_as_black")

    # The match's, copied to be indexed here.
    protocol = models.CharField(max_length=10, choices=Protocol, default=Protocol.CHOICE)
    hints = models.CharField(max_length=10, choices=Hints, default=Hints.NONE)

    opening = models.CharField(max_length=120, blank=True)
    book = models.TextField(blank=True, help_text="The opening's moves in UCI, played for both sides.")
    start_fen = models.CharField(max_length=100, default=chess.STARTING_FEN)

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    fen = models.CharField(max_length=100, default=chess.STARTING_FEN, help_text="The position now.")
    last_uci = models.CharField(max_length=5, blank=True)
    plies = models.PositiveSmallIntegerField(default=0)
    result = models.CharField(max_length=7, choices=Result, default=Result.NONE)
    termination = models.CharField(max_length=24, choices=Termination, blank=True)
    material = models.SmallIntegerField(default=0, help_text="White's lead in pawns at the end.")
    fallbacks = models.PositiveSmallIntegerField(default=0, help_text="Of both sides, set at the end.")
    rated = models.BooleanField(default=False)
    request = models.CharField(max_length=6, blank=True, help_text="A person's next move, or 'resign'.")
    started_at = models.DateTimeField(null=True)
    turn_began_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True, db_index=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_game_a_number")]
        indexes = [
            models.Index(fields=["match", "status", "number"]),
            models.Index(fields=["white", "black"], name="games_by_pairing"),
            # A profile's record is counted from these alone.
            models.Index(fields=["white", "result", "black"]),
            models.Index(fields=["black", "result", "white"]),
            # Any mix of the history's filters is tested within one of these, newest first.
            *map(_filtering_by, ("id", "white", "black", "protocol", "status", "termination")),
        ]

    def __str__(self) -> str:
        return f"{self.white} – {self.black}"

    @property
    def key(self) -> str:
        """Names its job, its stream of events and the subject of its calls."""
        return f"chess.{self.pk}"

    @property
    def calls(self) -> models.QuerySet[Call]:
        """Every attempt. A call's `step` is the ply that it was asked for."""
        return Call.objects.filter(subject=self.key).order_by("pk")

    @property
    def turn(self) -> Colour:
        return Colour.of(self.fen.split()[1] == "w")

    @property
    def tainted(self) -> bool:
        """Whether the harness, and not only the players, shaped the result."""
        return bool(self.fallbacks) or self.termination == Termination.FORFEIT

    def player(self, colour: str) -> Player:
        return self.white if colour == Colour.WHITE else self.black

    def points(self, colour: str) -> float | None:
        white_points = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}.get(self.result)
        return white_points if white_points is None or colour == Colour.WHITE else 1 - white_points


class Side(models.Model):
    """One player's running totals in one game. Book moves are not counted; every attempt is."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="sides", db_index=False)
    colour = models.CharField(max_length=5, choices=Colour)
    # As on the game, so that one query can add up a player's or an entry's games in both colours.
    player = models.ForeignKey(Player, models.PROTECT, related_name="chess_sides")
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="sides")
    version = models.CharField(max_length=250, blank=True, help_text="Every model that its replies named.")

    moves = models.PositiveSmallIntegerField(default=0)
    checks = models.PositiveSmallIntegerField(default=0)
    captures = models.PositiveSmallIntegerField(default=0)
    fallbacks = models.PositiveSmallIntegerField(default=0)

    calls = models.PositiveIntegerField(default=0)
    cost_usd = models.FloatField(default=0, help_text="Of the calls whose cost is known.")
    unpriced_calls = models.PositiveIntegerField(default=0, help_text="Cut short, so perhaps billed.")
    seconds = models.FloatField(default=0)
    input_tokens = models.PositiveBigIntegerField(default=0)
    output_tokens = models.PositiveBigIntegerField(default=0)

    truncated = models.PositiveIntegerField(default=0)
    empty = models.PositiveIntegerField(default=0)
    unparsable = models.PositiveIntegerField(default=0)
    illegal = models.PositiveIntegerField(default=0)
    refused = models.PositiveIntegerField(default=0)
    provider_failures = models.PositiveIntegerField(default=0, help_text="Not the player's fault.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "colour"], name="one_side_a_colour")]

    def __str__(self) -> str:
        return f"{self.player} as {self.colour}"

    @property
    def invalid_replies(self) -> int:
        return sum(getattr(self, fault) for fault in Fault.values)


SIDE_TOTALS = tuple(f.name for f in Side._meta.fields if not f.is_relation and f.name not in ("id", "colour"))
