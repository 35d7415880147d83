"""A game in play: its rows in memory, and the writes that advance them. Runs on a database thread."""

from dataclasses import dataclass
from functools import partial

import chess
from django.db import transaction
from django.utils import timezone

from arena.models import Colour, Entry, Game, Move, Side, Termination
from arena.models.game import SIDE_TOTALS
from arena.organising import schedule
from arena.position import Ending, Position, material
from arena.protocols.base import Pick
from arena.refereeing import harness
from arena.refereeing.spend import Spend
from arena.signals import game_finished
from live import rows
from players.models import Player

GAME_PROGRESS = ("fen", "last_uci", "plies", "turn_began_at")


@dataclass(slots=True)
class Table:
    game: Game
    position: Position
    sides: dict[str, Side]
    # The attempts at the ply in hand, those from before a pause or a crash among them.
    spend: Spend

    @classmethod
    def load(cls, game_id: int) -> "Table":
        game = Game.objects.with_players().get(pk=game_id)
        position = Position(game.start_fen)
        for uci in game.moves.values_list("uci", flat=True):
            position.push(chess.Move.from_uci(uci))
        return cls(game, position, {side.colour: side for side in game.sides.all()}, Spend.in_hand(game))

    @property
    def mover(self) -> Player:
        return self.game.player(self.position.turn)

    @property
    def terms(self) -> harness.Terms:
        return harness.Terms.of(self.game.match)

    def make_move(self, pick: Pick, *, fallback: bool = False, book: bool = False) -> Move:
        """In memory only, until `save_move`."""
        game, side, spend = self.game, self.sides[self.position.turn], self.spend
        played = self.position.push(pick.move)
        game.plies += 1
        game.fen, game.last_uci = self.position.board.fen(), pick.move.uci()
        game.turn_began_at = timezone.now()
        if not book:
            self.settle(side)
            side.moves += 1
            side.checks += played.check
            side.captures += played.capture
            side.fallbacks += fallback
        return Move(
            game_id=game.pk,
            ply=game.plies,
            uci=game.last_uci,
            san=played.san,
            fen=game.fen,
            book=book,
            fallback=fallback,
            cost_usd=spend.cost_usd,
            seconds=spend.seconds,
            input_tokens=spend.input_tokens,
            output_tokens=spend.output_tokens,
            reason=pick.reason,
            reason_by=pick.reason_by,
            probabilities=pick.probabilities,
            scores=pick.scores,
            opinions=pick.opinions,
            rejected=spend.rejected,
        )

    def settle(self, side: Side) -> None:
        self.spend.charge(side)
        self.spend = Spend()

    def save_move(self, move: Move) -> None:
        """Also learns whether the game has been paused, at no extra query while it has not."""
        game = self.game
        rows.insert(move)
        if game.request:
            game.request = ""
            rows.save(game, ("request",))
        rows.save(self.sides[move.colour], SIDE_TOTALS)
        if not rows.save(game, GAME_PROGRESS, status=Game.Status.PLAYING):
            rows.save(game, GAME_PROGRESS)
            game.status = Game.Status.PAUSED

    def finish(self, ending: Ending) -> None:
        game, board = self.game, self.position.board
        match = schedule.lock(game.match_id)
        self.settle(self.sides[self.position.turn])
        for colour, side in self.sides.items():
            configuration = harness.configuration(game.player(colour), self.terms)
            side.entry, _ = Entry.objects.get_or_create(
                player_id=side.player_id, version=side.version, **configuration
            )
            side.save(force_update=True)
        game.white_entry, game.black_entry = self.sides[Colour.WHITE].entry, self.sides[Colour.BLACK].entry
        game.status, game.request, game.finished_at = Game.Status.FINISHED, "", timezone.now()
        game.termination, game.result = ending.termination, ending.result
        game.material = material(board, chess.WHITE) - material(board, chess.BLACK)
        game.fallbacks = sum(side.fallbacks for side in self.sides.values())
        game.rated = self._counts_for_ratings()
        game.save(force_update=True)
        schedule.count_finished(match, game)
        transaction.on_commit(partial(game_finished.send_robust, Game, game=game))

    def _counts_for_ratings(self) -> bool:
        game = self.game
        return (
            game.termination != Termination.ABORTED
            and not game.fallbacks
            and game.white_id != game.black_id
            # A given position can be won before it begins.
            and game.start_fen == chess.STARTING_FEN
            # A model that never had to move has shown neither its version nor its play.
            and all(side.moves or side.calls for side in self.sides.values())
        )
