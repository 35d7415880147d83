"""Which categories can fill a column of the board, and what the others lack."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import Count

from jevpardy.bank.dealing import Candidate, Slot, fill
from jevpardy.bank.entries import VALUES
from jevpardy.bank.models import Category, CategoryQuerySet, Clue, Status
from jevpardy.bank.storage import batches


@dataclass(slots=True)
class Stock:
    """One category's clues, by value."""

    published: dict[int, Slot] = field(default_factory=lambda: {value: [] for value in VALUES})
    drafts: Counter[int] = field(default_factory=Counter)

    @property
    def problem(self) -> str:
        if gaps := [value for value, clues in self.published.items() if not clues]:
            problem = f"No published clue at {_listed(gaps)}."
            waiting = [value for value in gaps if self.drafts[value]]
            return f"{problem} Drafts are waiting at {_listed(waiting)}." if waiting else problem
        return "" if fill(list(self.published.values())) else "Every column from it would repeat an answer."


def stock_of(category_ids: Collection[int]) -> defaultdict[int, Stock]:
    stock: defaultdict[int, Stock] = defaultdict(Stock)
    clues = Clue.objects.filter(category__in=category_ids)
    for category, status, pk, value, answer in clues.values_list(
        "category", "status", "pk", "value", "answer_hash"
    ):
        if status == Status.PUBLISHED:
            stock[category].published[value].append(Candidate(pk, value, answer))
        elif status == Status.DRAFT:
            stock[category].drafts[value] += 1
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
