"""Which categories can fill a column of the board, and what the others lack."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import Count

from jevpardy.bank.dealing import Candidate, Slot, fill
from jevpardy.bank.entries import VALUES
from jevpardy.bank.models import Category, CategoryQuerySet, Clue, Status
from live.batches import batches

# A category with more published clues than this is taken to have five different answers.
MOST_COMPARED = 100


@dataclass(slots=True)
class Stock:
    """One category's clues, counted by value."""

    published: Counter[int] = field(default_factory=Counter)
    drafts: Counter[int] = field(default_factory=Counter)
    repeats_an_answer: bool = False

    @property
    def problem(self) -> str:
        if gaps := [value for value in VALUES if not self.published[value]]:
            problem = f"No published clue at {_listed(gaps)}."
            waiting = [value for value in gaps if self.drafts[value]]
            return f"{problem} Drafts are waiting at {_listed(waiting)}." if waiting else problem
        return "Every column from it would repeat an answer." if self.repeats_an_answer else ""


def stock_of(category_ids: Collection[int]) -> dict[int, Stock]:
    stock = {pk: Stock() for pk in category_ids}
    slots = Clue.objects.filter(category__in=category_ids).values_list("category", "status", "value")
    for category, status, value, count in slots.annotate(count=Count("pk")):
        if status != Status.RETIRED:
            (stock[category].drafts if status == Status.DRAFT else stock[category].published)[value] = count

    small = [pk for pk in category_ids if stock[pk].published.total() <= MOST_COMPARED]
    columns: dict[int, dict[int, Slot]] = defaultdict(lambda: defaultdict(list))
    clues = Clue.objects.playable().filter(category__in=small)
    for category, pk, value, answer in clues.values_list("category", "pk", "value", "answer_hash"):
        columns[category][value].append(Candidate(pk, value, answer))
    for category, column in columns.items():
        stock[category].repeats_an_answer = not fill(list(column.values()))
    return stock


def dealable() -> CategoryQuerySet:
    """The full categories, less the rare one whose clues share too few answers."""
    repeats = (
        Clue.objects.playable().values("category", "answer_hash").annotate(n=Count("pk")).filter(n__gt=1)
    )
    full = Category.objects.full()
    suspects = full.filter(pk__in=repeats.values("category")).values_list("pk", flat=True)
    stuck = [pk for batch in batches(suspects) for pk, stock in stock_of(batch).items() if stock.problem]
    return full.exclude(pk__in=stuck)


def _listed(values: list[int]) -> str:
    return ", ".join(map(str, values))
