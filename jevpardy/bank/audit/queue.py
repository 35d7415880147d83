"""Runs the checks on stored clues, and keeps the queue of findings in step with them."""

from collections.abc import Collection, Mapping, Sequence

from django.db import transaction
from django.db.models import QuerySet

from jevpardy.bank.audit.checks import KINDS, Flag, Subject, check
from jevpardy.bank.entries import hash_text
from jevpardy.bank.models import Clue, Finding, Status
from jevpardy.bank.progress import Track, silently
from jevpardy.bank.storage import batches, insert


def audit(clues: QuerySet[Clue], track: Track = silently) -> None:
    """Check these clues against each other. Retired clues have no findings."""
    rows = _in_play(clues).order_by("-status", "pk")  # so that a draft is flagged, not its published twin
    ids = dict(clues.values_list("key", "pk"))
    flags = check(list(map(Subject._make, rows.iterator())), track=track)
    for batch in batches(ids.items()):
        record({pk: flags.get(key, []) for key, pk in batch})


def neighbours(subjects: Sequence[Subject]) -> list[Subject]:
    """The stored clues that these could duplicate."""
    found: set[Subject] = set()
    lookups = {
        "answer_hash__in": {subject.answer_hash for subject in subjects},
        "text_hash__in": {hash_text(subject.clue) for subject in subjects},
    }
    for lookup, hashes in lookups.items():
        for batch in batches(hashes):
            found.update(map(Subject._make, _in_play(Clue.objects.filter(**{lookup: batch}))))
    return sorted(found)


@transaction.atomic
def record(flags: Mapping[int, Sequence[Flag]], kinds: Collection[str] = KINDS) -> None:
    """Make these the findings of `kinds` for one batch of clue ids. A dismissed finding stays dismissed."""
    wanted = {(pk, flag.kind.value): flag.detail for pk, raised in flags.items() for flag in raised}
    stored = Finding.objects.filter(clue__in=flags, kind__in=kinds)
    stale, rows = [], {}
    for pk, clue_id, kind, dismissed in stored.values_list("pk", "clue", "kind", "dismissed"):
        if (clue_id, kind) not in wanted:
            stale.append(pk)
        rows[clue_id, kind] = dismissed
    Finding.objects.filter(pk__in=stale).delete()
    insert(
        Finding,
        ("clue_id", "kind", "detail", "dismissed"),
        [(*found, detail, rows.get(found, False)) for found, detail in wanted.items()],
        unique=["clue_id", "kind"],
    )


def _in_play(clues: QuerySet[Clue]) -> QuerySet[Clue, tuple[str, str, str, str, int]]:
    return clues.exclude(status=Status.RETIRED).values_list(
        "key", "category__name", "text", "answer", "answer_hash"
    )
