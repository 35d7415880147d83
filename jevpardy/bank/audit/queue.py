"""Runs the checks on stored clues, and keeps the queue of findings in step with them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q, QuerySet

from jevpardy.bank.audit.checks import KINDS, Flag, Subject, check
from jevpardy.bank.entries import hash_text
from jevpardy.bank.models import Clue, Finding, Status
from jevpardy.bank.play import Results, results_for
from jevpardy.bank.progress import Track, silently
from jevpardy.bank.storage import insert
from live.batches import batches

# Past this many changed clues, auditing the whole bank is as quick.
MOST_REAUDITED = 2000


def audit_bank(track: Track = silently) -> None:
    _audit(Clue.objects.all(), Clue.objects.all(), track)


@contextmanager
def reauditing(clues: QuerySet[Clue]) -> Iterator[None]:
    """After a change to these clues, audit them and every clue that they duplicated or now duplicate."""
    before = list(clues.values_list("answer_hash", "text_hash")[: MOST_REAUDITED + 1])
    yield
    if len(before) > MOST_REAUDITED:
        audit_bank()
        return
    affected = _sharing([*before, *clues.values_list("answer_hash", "text_hash")])
    context = Q(answer_hash__in=affected.values("answer_hash")) | Q(
        text_hash__in=affected.values("text_hash")
    )
    _audit(affected, Clue.objects.filter(context), silently)


def _sharing(hashes: Sequence[tuple[int, int]]) -> QuerySet[Clue]:
    answers, texts = {answer for answer, _ in hashes}, {text for _, text in hashes}
    return Clue.objects.filter(Q(answer_hash__in=answers) | Q(text_hash__in=texts))


def _audit(clues: QuerySet[Clue], context: QuerySet[Clue], track: Track) -> None:
    rows = _in_play(context).order_by("-status", "pk")  # so that a draft is flagged, not its published twin
    flags = check(list(map(Subject._make, rows.iterator())), track=track)
    audited = list(clues.values_list("pk", "key", "value"))
    for batch in batches(track(audited, "Saving", len(audited))):
        results = results_for([pk for pk, _, _ in batch])
        raised = {pk: flags.get(key, []) + _from_play(value, results.get(pk)) for pk, key, value in batch}
        record(raised, [*KINDS, Finding.Kind.DIFFICULTY])


def _from_play(value: int, results: Results | None) -> list[Flag]:
    if not results or not results.contradicts(value):
        return []
    detail = f"It is worth {value} but plays like {results.measured}: people got {results.people} right."
    return [Flag(Finding.Kind.DIFFICULTY, detail)]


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
    stale, was_dismissed = [], {}
    for pk, clue_id, kind, dismissed in stored.values_list("pk", "clue", "kind", "dismissed"):
        if (clue_id, kind) not in wanted:
            stale.append(pk)
        was_dismissed[clue_id, kind] = dismissed
    Finding.objects.filter(pk__in=stale).delete()
    insert(
        Finding,
        ("clue_id", "kind", "detail", "dismissed"),
        [(*found, detail, was_dismissed.get(found, False)) for found, detail in wanted.items()],
        unique=["clue_id", "kind"],
    )


def _in_play(clues: QuerySet[Clue]) -> QuerySet[Clue, tuple[str, str, str, str, int]]:
    return clues.exclude(status=Status.RETIRED).values_list(
        "key", "category__name", "text", "answer", "answer_hash"
    )
