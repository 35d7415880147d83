"""Finished chess games: matches between machines, one of them very large, and people's lone games."""

from collections import Counter

import chess

from arena.models import Entry, Game, Match, Move, Review, Seat, Side
from arena.reports.bundle import WHITE_POINTS
from live.models import Job
from players.models import Call
from tests.benchmarks.generator.bulk import insert, stamp
from tests.benchmarks.generator.population import moments, pruned_call

PATTERNS = 20
MATCH_GAMES = 100
MACHINES = {
    **{"jev": 35, "gpt-5.4-mini": 15, "gpt-5.4-nano": 10, "local-llm": 5, "claude-haiku-5-5": 3},
    **{"gemini-3.8-flash": 2, "greedy": 18, "random": 4, "search": 6, "hints-only": 2},
}
PROMPTS = {("choice", "none"): 70, ("choice", "flags"): 15, ("score", "none"): 10, ("compact", "none"): 5}
RESULTS = {"1-0": "checkmate", "0-1": "checkmate", "1/2-1/2": "move_limit"}
COLOURS = ("white", "black")


class Schedule:
    """The rows of matches and games, gathered in the order in which they were played."""

    def __init__(self, count, population, lines):
        self.population, self.rng, self.lines = population, population.rng, lines
        self.moments, self.entries = moments(count), {}
        self.rows = {model: [] for model in (Entry, Match, Seat, Game, Side, Job)}

    def add_match(self, players, games):
        prompt = self.rng.choices(list(PROMPTS), PROMPTS.values())[0]
        pk = len(self.rows[Match]) + 1
        self.rows[Match].append(
            {"id": pk, "kind": "match" if games > 1 else "game", "creator_id": players[0].user_id}
            | {"protocol": prompt[0], "hints": prompt[1], "status": "finished", "ending": "played_out"}
            | dict.fromkeys(("games_per_pairing", "games_planned", "games_finished"), games)
            | {"points": Counter()}
        )
        self.rows[Seat] += [{"match_id": pk, "player_id": player.pk} for player in players]
        seats = [(player, self._entry(player, prompt)) for player in players]
        for number in range(1, games + 1):
            self._add_game(pk, prompt, number, seats if number % 2 else seats[::-1])

    def _entry(self, player, prompt):
        protocol, hints = ("", "") if player.is_person or player.is_bot else prompt
        if (key := (player.pk, protocol, hints)) not in self.entries:
            self.entries[key] = len(self.entries) + 1
            row = {"player_id": player.pk, "version": player.model, "protocol": protocol, "hints": hints}
            self.rows[Entry].append(row | {"id": self.entries[key]})
        return self.entries[key]

    def _add_game(self, match_id, prompt, number, seats):
        pk = len(self.rows[Game]) + 1
        last, result = self.lines[pk % len(self.lines)][-1], self.rng.choice(list(RESULTS))
        fallbacks = int(self.rng.random() < 0.02)
        game = {"id": pk, "match_id": match_id, "number": number, "pair": (number + 1) // 2}
        game |= {"protocol": prompt[0], "hints": prompt[1]}
        game |= {"status": "finished", "result": result, "termination": RESULTS[result]}
        game |= {"fen": last.fen, "last_uci": last.uci, "plies": last.ply}
        game |= {"fallbacks": fallbacks, "rated": not fallbacks}
        game |= dict.fromkeys(("started_at", "finished_at"), self.moments[pk - 1])
        for colour, (player, entry) in zip(COLOURS, seats, strict=True):
            game |= {f"{colour}_id": player.pk, f"{colour}_entry_id": entry}
            moves = last.ply // 2
            self.rows[Side].append(
                {"game_id": pk, "colour": colour, "player_id": player.pk, "entry_id": entry, "moves": moves}
                | {"fallbacks": fallbacks * (colour == "white"), "calls": moves * player.is_hosted}
                | {"seconds": moves * 0.8, "cost_usd": moves * player.is_hosted * player.pk / 10_000}
            )
        self.rows[Game].append(game)
        for (player, _), won in zip(seats, (WHITE_POINTS[result], 1 - WHITE_POINTS[result]), strict=True):
            self.rows[Match][-1]["points"][player.pk] += won
        self.rows[Job].append({"key": f"chess.{pk}", "group": f"match.{match_id}", "state": "done"})


def add_games(count, largest, population):
    rng = population.rng
    lines = [random_line(rng) for _ in range(min(PATTERNS, count))]
    schedule = Schedule(count, population, lines)
    size = min(MATCH_GAMES, count // 10)
    schedule.add_match([population.machines[slug] for slug in ("gpt-5.4-nano", "greedy")], largest)
    for _ in range((count - largest) // (2 * size)):
        first = population.machine(MACHINES)
        others = {slug: share for slug, share in MACHINES.items() if slug != first.slug}
        schedule.add_match([first, population.machine(others)], size)
        for _ in range(size):
            schedule.add_match([population.person(), population.machine(MACHINES)], 1)
    for model, rows in schedule.rows.items():
        insert(model, rows)
    stamp(Move, lines, Game, game_id="g.id")
    stamp(Review, [[_review(line, rng)] for line in lines], Game, game_id="g.id")
    mover = "CASE p.step % 2 WHEN 1 THEN g.white_id ELSE g.black_id END"
    models = [player.pk for player in population.machines.values() if not player.is_bot]
    stamp(
        Call,
        [[pruned_call("chess", move.ply, rng) for move in line] for line in lines],
        Game,
        where=f"{mover} IN {tuple(models)}",
        player_id=mover,
        sponsor_id="(SELECT creator_id FROM arena_match WHERE id = g.match_id)",
        subject="'chess.' || g.id",
        started_at="g.started_at",
    )


def random_line(rng):
    board, moves, plies = chess.Board(), [], rng.randrange(40, 121)
    while len(moves) < plies and (legal := list(board.legal_moves)):
        likeliest = rng.sample(legal, min(5, len(legal)))
        move = Move(ply=len(moves) + 1, uci=likeliest[0].uci(), san=board.san_and_push(likeliest[0]))
        move.fen, move.seconds = board.fen(), rng.uniform(0.2, 2)
        move.probabilities = {each.uci(): 0.5**rank for rank, each in enumerate(likeliest, 1)}
        moves.append(move)
    return moves


def _review(line, rng):
    judged = {
        "reviewed_moves": len(line) // 2,
        "centipawns_lost": 40 * len(line),
        "mistakes": 5,
        "blunders": 2,
    }
    return Review(
        done=True,
        engine="generated",
        nodes=10_000,
        evaluations=[rng.randrange(-300, 300) for _ in range(len(line) + 1)],
        best_moves=[move.san for move in line],
        losses=[int(rng.expovariate(1 / 80)) for _ in line],
        final_evaluation=0,
        totals=dict.fromkeys(COLOURS, judged),
    )
