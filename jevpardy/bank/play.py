"""How clues have fared in games."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Count, F, Q

from jevpardy.bank.entries import stable_hash
from jevpardy.bank.models import Clue
from jevpardy.bank.responses import gist, unasked
from jevpardy.models import Attempt, ClueTally
from jevpardy.rules.entrant import Result
from jevpardy.tallies import BY_PERSON, TRIES
from players.intervals import wilson

FEWEST_TRIES = 10
# The least share of right answers at which a clue plays like each value. Below them all, it is a 500.
SHARES = {100: 0.85, 200: 0.7, 300: 0.55, 400: 0.4}
CONTRADICTION = 200
RESPONSES_SHOWN = 10
RESPONSES_READ = 500


@dataclass(slots=True)
class Score:
    right: int = 0
    tries: int = 0

    def __str__(self) -> str:
        return f"{self.right} of {self.tries}" if self.tries else "–"

    @property
    def share(self) -> float:
        return self.right / self.tries


@dataclass(slots=True)
class Results:
    people: Score = field(default_factory=Score)
    models: Score = field(default_factory=Score)

    @property
    def measured(self) -> int | None:
        """The value that it plays like. Models are left out, as each gives the same answer every time."""
        return _value_for(self.people.share) if self.people.tries >= FEWEST_TRIES else None

    def contradicts(self, value: int) -> bool:
        """Whether the clue is two steps from its value even at the kinder end of the interval."""
        if not self.measured:
            return False
        hardest, easiest = map(_value_for, wilson(self.people.right, self.people.tries))
        return easiest - value >= CONTRADICTION or value - hardest >= CONTRADICTION


class WrongResponse(NamedTuple):
    text: str
    times: int
    ruling: str  # "accepted" or "rejected", if a curator has ruled on it


def results_for(clue_ids: Collection[int]) -> defaultdict[int, Results]:
    results: defaultdict[int, Results] = defaultdict(Results)
    tallies = ClueTally.objects.filter(clue__in=clue_ids).annotate(text_now=F("clue__text"))
    for tally in tallies:
        if tally.wording == stable_hash(tally.text_now):
            results[tally.clue_id] = Results(
                Score(tally.people_right, tally.people_tries), Score(tally.models_right, tally.models_tries)
            )
    return results


def scores_by_model(clue: Clue) -> list[tuple[str, Score]]:
    tries = Attempt.objects.filter(TRIES, square__clue=clue, square__text=clue.text)
    rows = tries.exclude(BY_PERSON).values_list("seat__player__name")
    counted = rows.annotate(right=Count("pk", filter=Q(outcome=Result.RIGHT)), tries=Count("pk"))
    return [(name, Score(right, tries)) for name, right, tries in counted.order_by("seat__player__name")]


def wrong_responses(clue: Clue) -> list[WrongResponse]:
    """The commonest first, with spellings that the judge cannot tell apart counted together."""
    rulings = {gist(text): "accepted" for text in clue.accepted}
    rulings |= {gist(text): "rejected" for text in clue.rejected}
    wrong = Attempt.objects.filter(square__clue=clue, outcome=Result.WRONG).exclude(response="")
    counted = wrong.values_list("response").annotate(times=Count("pk")).order_by("-times", "response")
    merged: dict[str, WrongResponse] = {}
    for text, times in counted[:RESPONSES_READ]:
        form = gist(text)
        first = merged.get(form, WrongResponse(unasked(text), 0, rulings.get(form, "")))
        merged[form] = first._replace(times=first.times + times)
    return sorted(merged.values(), key=lambda response: -response.times)[:RESPONSES_SHOWN]


def _value_for(share: float) -> int:
    return next((value for value, least in SHARES.items() if share >= least), 500)
