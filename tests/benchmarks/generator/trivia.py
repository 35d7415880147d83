"""Finished games of Jevpardy on the starter clues, nearly all against the two default AIs."""

from dataclasses import dataclass, field

from django.db.models import Count

from jevpardy.bank import dealing
from jevpardy.bank.feedback import report_clue
from jevpardy.models import Attempt, Contender, DailyBoard, Room, Seat, SideWins, Square
from jevpardy.rooms import boards
from jevpardy.rules.entrant import Result
from jevpardy.rules.pace import DEFAULT_PACE, PACES
from jevpardy.spelling import DEFAULT_DECODER
from judge.models import Appeal, Verdict
from live.models import Job
from players.models import Call
from tests.benchmarks.generator.bulk import execute, insert, stamp
from tests.benchmarks.generator.population import moments, pruned_call

PATTERNS = 200
MOST_SEATS, CLUES = 4, 15
LINEUPS = {("person", "llm", "speller"): 90, ("person", "person", "llm", "speller"): 7, ("person",) * 2: 3}
AIS = {
    "llm": {"gpt-5.4-nano": 80, "local-llm": 10, "gpt-5.4-mini": 6, "claude-haiku-5-5": 4},
    "speller": {"jev": 90, "local-speller": 10},
}
CALLS_A_CLUE = {"person": 0, "llm": 1, "speller": 3}
DAILY_SHARE = 0.3
VERDICTS_AN_APPEAL = 500


@dataclass
class Script:
    """How one game goes, whoever sits in its seats. Its ids count from zero."""

    lineup: tuple
    squares: list = field(default_factory=list)
    attempts: list = field(default_factory=list)
    verdicts: list = field(default_factory=list)
    calls: list = field(default_factory=list)

    def play(self, square, rng):
        square.id, square.number, square.closed = len(self.squares), len(self.squares) + 1, True
        self.squares.append(square)
        buzzer = rng.randrange(len(self.lineup)) if rng.random() < 0.9 else None
        for seat, kind in enumerate(self.lineup):
            seconds = rng.uniform(0.5, 4)
            attempt = Attempt(square_id=square.id, seat_id=seat, out_at=seconds, end_to_end_seconds=seconds)
            attempt.outcome = Result.NO_BUZZ if kind == "person" else Result.PASSED
            if kind == "speller":
                attempt.letters = [[round(n / 5, 2), square.answer[:n]] for n in range(1, 5)]
            if seat == buzzer:
                self._buzz(attempt, square, rng)
            self.attempts.append(attempt)
            self.calls += [
                pruned_call("jevpardy", square.number, rng, player_id=seat) for _ in range(CALLS_A_CLUE[kind])
            ]

    def _buzz(self, attempt, square, rng):
        right = rng.random() < 1 - square.value / 900
        attempt.outcome = Result.RIGHT if right else Result.WRONG
        attempt.points = attempt.outcome.points(square.value)
        attempt.response = square.answer if right else rng.choice(self.squares).answer[::-1]
        attempt.confident_at = attempt.buzzed_at = attempt.out_at
        attempt.verdict_id = square.id
        self.verdicts.append(
            Verdict(
                id=square.id,
                clue_id=square.clue_id,
                category=square.category,
                clue=square.text,
                answers=[square.answer],
                response=attempt.response,
                correct=right,
                probability=float(right),
                reason="It matches the answer." if right else "It is unlike the answer.",
                decided_by="rules",
            )
        )

    def totals(self):
        seats = []
        for seat in range(len(self.lineup)):
            buzzes = [each for each in self.attempts if each.seat_id == seat and each.points]
            score, right = sum(each.points for each in buzzes), sum(each.points > 0 for each in buzzes)
            seats.append(
                {"score": score, "rated_score": score, "right": right, "wrong": len(buzzes) - right}
                | {"clues": CLUES, "rated_clues": CLUES, "buzz_seconds": sum(each.out_at for each in buzzes)}
            )
        return [own | {"place": 1 + sum(other["score"] > own["score"] for other in seats)} for own in seats]


def add_games(count, population):
    rng = population.rng
    deals = [boards._copies(dealing.deal(rng, lambda _: set())) for _ in range(min(PATTERNS, count))]
    scripts = [Script(lineup) for lineup in rng.choices(list(LINEUPS), LINEUPS.values(), k=len(deals))]
    for script, deal in zip(scripts, deals, strict=True):
        for copy in deal:
            script.play(Square(**copy), rng)
    days = _add_rooms(count, scripts, population)
    DailyBoard.objects.bulk_create(DailyBoard(day, rng.choice(deals)) for day in days)
    _add_clues(scripts)
    _add_appeals(population)
    report_clue(deals[0][0]["clue_id"], population.people[0].user, "Too hard")
    wins = dict(Room.objects.values_list("winning_side").annotate(Count("pk")))
    SideWins.objects.bulk_create(SideWins(side, wins.get(side, 0)) for side in Room.Side)


def _add_rooms(count, scripts, population):
    """Returns the days that have a daily board."""
    rng, totals = population.rng, [script.totals() for script in scripts]
    rooms, seats, contenders, daily_tries = [], [], {}, set()
    for pk, ended_at in enumerate(moments(count), 1):
        lineup, results = scripts[pk % len(scripts)].lineup, totals[pk % len(scripts)]
        pace = DEFAULT_PACE if rng.random() < 0.8 else rng.choice(list(PACES))
        players = []
        for kind, result in zip(lineup, results, strict=True):
            player = population.person(players) if kind == "person" else population.machine(AIS[kind])
            decoder = DEFAULT_DECODER if kind == "speller" else ""
            who = {"player_id": player.pk, "model": player.model, "decoder": decoder}
            identity = who | {"pace": "" if kind == "person" else pace}
            contender = contenders.setdefault((*identity.values(),), identity | {"id": len(contenders) + 1})
            place = {"id": pk * MOST_SEATS + len(players), "room_id": pk, "finish_order": pk}
            seats.append(place | who | result | {"contender_id": contender["id"]})
            players.append(player)
        daily_try = (ended_at.date(), players[0].pk)
        is_daily = (pk == count or rng.random() < DAILY_SHARE) and daily_try not in daily_tries
        if is_daily:
            daily_tries.add(daily_try)
        rooms.append(
            {"id": pk, "finish_order": pk, "code": f"{rng.getrandbits(48):012x}", "status": "finished"}
            | {"host_id": players[0].pk, "pace": pace, "daily_id": ended_at.date() if is_daily else None}
            | {"rules": "classic" if is_daily or rng.random() < 0.85 else "rebounds"}
            | {"created_at": ended_at, "ended_at": ended_at, "winning_side": _winner(lineup, results)}
        )
    insert(Contender, list(contenders.values()))
    insert(Room, rooms)
    insert(Seat, seats)
    insert(Job, [{"key": f"room.{room['id']}", "state": "done"} for room in rooms])
    return sorted({day for day, _ in daily_tries})


def _winner(lineup, results):
    firsts = {kind == "person" for kind, result in zip(lineup, results, strict=True) if result["place"] == 1}
    return (
        ""
        if "llm" not in lineup
        else "tie"
        if len(firsts) > 1
        else "people"
        if True in firsts
        else "machines"
    )


def _add_clues(scripts):
    def stamp_all(model, part, **expressions):
        stamp(model, [getattr(script, part) for script in scripts], Room, **expressions)

    first_square, first_seat = f"g.id * {CLUES}", f"g.id * {MOST_SEATS}"
    stamp_all(Square, "squares", id=f"{first_square} + p.id", room_id="g.id")
    stamp_all(Verdict, "verdicts", id=f"{first_square} + p.id", created="g.ended_at")
    stamp_all(
        Attempt,
        "attempts",
        square_id=f"{first_square} + p.square_id",
        verdict_id=f"{first_square} + p.verdict_id",
        seat_id=f"{first_seat} + p.seat_id",
    )
    stamp_all(
        Call,
        "calls",
        player_id=f"(SELECT player_id FROM jevpardy_seat WHERE id = {first_seat} + p.player_id)",
        sponsor_id="(SELECT user_id FROM players_player WHERE id = g.host_id)",
        subject="'room.' || g.id",
        started_at="g.ended_at",
    )
    execute(
        "INSERT INTO jevpardy_sighting (player_id, clue_id) SELECT DISTINCT host_id, clue_id "
        "FROM jevpardy_square JOIN jevpardy_room g ON g.id = room_id ORDER BY 1, 2"
    )


def _add_appeals(population):
    """The newest few are open, and the rest were denied."""
    every = min(VERDICTS_AN_APPEAL, Room.objects.count())
    appealed = execute(f"SELECT id FROM judge_verdict WHERE id % {every} = 0 ORDER BY id DESC")
    Appeal.objects.bulk_create(
        Appeal(
            verdict_id=pk, filed_by_id=population.person().user_id, status="open" if age < 10 else "denied"
        )
        for age, (pk,) in enumerate(appealed)
    )
