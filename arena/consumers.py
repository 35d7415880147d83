"""The sockets of a chess game. Anyone may watch; only the seated person may move."""

import json
from typing import Any

import chess

from arena.errors import NotAllowed
from arena.models import Colour, Game
from arena.refereeing import events, people
from live.consumers import Refused, StreamConsumer
from live.db import in_db
from live.hub import Event


class BoardConsumer(StreamConsumer):
    """For one small board among many, which needs no past moves."""

    def find_topic(self) -> str | None:
        self.game_id = self.scope["url_route"]["kwargs"]["pk"]
        self.user_id: int | None = getattr(self.scope["user"], "pk", None)
        game = Game.objects.begun().with_players().filter(pk=self.game_id).first()
        if game is None:
            return None
        self.own_colour: Colour | None = people.colour_of(game, self.user_id)
        return game.key

    def snapshot(self) -> Event:
        game = self.load()
        return {**events.state("snapshot", game, []), "check": chess.Board(game.fen).is_check()}

    def load(self) -> Game:
        return Game.objects.select_related("match").get(pk=self.game_id)


class GameConsumer(BoardConsumer):
    def snapshot(self) -> Event:
        return events.snapshot(self.load())

    async def act(self, message: Event) -> None:
        if not self.own_colour:
            # Refused here, as asking the database would take its write lock.
            raise Refused("You are not playing in this game.")
        try:
            if message["type"] == "move":
                await in_db(
                    people.submit_move, self.game_id, self.user_id, message.get("ply"), message.get("uci")
                )
            elif message["type"] == "resign":
                await in_db(people.resign, self.game_id, self.user_id)
            else:
                raise Refused("A message is a move or a resignation.")
        except NotAllowed as refusal:
            raise Refused(str(refusal)) from None

    async def send(self, text_data: str | None = None, *args: Any, **kwargs: Any) -> None:  # type: ignore[override]
        if self.own_colour and text_data:
            text_data = json.dumps(self._with_legal_moves(json.loads(text_data)))
        await super().send(text_data, *args, **kwargs)

    def _with_legal_moves(self, event: Event) -> Event:
        """The browser knows no rules, so the person is told their moves whenever it is their turn."""
        game = event.get("game")
        if game and game["status"] == Game.Status.PLAYING and game["turn"] == self.own_colour:
            event["legal"] = [move.uci() for move in chess.Board(game["fen"]).legal_moves]
        return event
