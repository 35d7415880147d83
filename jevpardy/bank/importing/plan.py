"""Compares a file with the bank: which rows are new, which change a clue and which are skipped."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import IO, NamedTuple

from jevpardy.bank.audit.checks import Flag, Subject, check
from jevpardy.bank.audit.queue import neighbours
from jevpardy.bank.entries import Entry, hash_answer, hash_text
from jevpardy.bank.importing.layouts import Skip
from jevpardy.bank.importing.limits import BadFile, quoted
from jevpardy.bank.importing.merging import mended, rewritten
from jevpardy.bank.importing.reading import read_file
from jevpardy.bank.importing.rows import Row
from jevpardy.bank.models import Clue, Status
from jevpardy.bank.progress import Track, silently
from jevpardy.bank.storage import read_entries
from live.batches import batches

COMPARED = ("category", "value", "clue", "answer", "accepted", "rejected", "status")


class Change(NamedTuple):
    old: Entry
    new: Row

    def __str__(self) -> str:
        return "; ".join(f'{name} "{old}" becomes "{new}"' for name, old, new in self.differences)

    @property
    def differences(self) -> list[tuple[str, str, str]]:
        """The name of each changed field, with its text before and after."""
        pairs = ((name, getattr(self.old, name), getattr(self.new, name)) for name in COMPARED)
        return [(name, _shown(old), _shown(new)) for name, old, new in pairs if old != new]


@dataclass
class Plan:
    format: str
    skipped: list[Skip]
    added: list[Row] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)
    flags: dict[str, list[Flag]] = field(default_factory=dict)  # by key

    @property
    def rows(self) -> list[Row]:
        return self.added + [change.new for change in self.changed]

    @property
    def flagged(self) -> list[tuple[Row, list[Flag]]]:
        return [(row, self.flags[row.key]) for row in self.rows if row.key in self.flags]

    @property
    def drafts(self) -> int:
        return sum(row.status == Status.DRAFT for row in self.added)

    @property
    def revalued(self) -> int:
        return sum(row.value != row.worth for row in self.added)


def plan_import(file: IO[bytes], track: Track = silently) -> Plan:
    """Changes nothing. Raises BadFile."""
    reading = read_file(file, track)
    plan = Plan(reading.format, reading.skipped)
    exported_keys = {row.key for row in reading.rows if row.key}
    rows = _without_repeats(reading.rows, plan)
    unmatched = _match_keys(rows, exported_keys, plan, track)
    _match_wording(unmatched, {row.key for row in rows}, exported_keys, plan)
    _audit(plan, exported_keys, track)
    return plan


def _key_for(entry: Entry) -> str:
    """The key that a clue gets on import, by which its row is known again after the clue is edited."""
    return f"k{hash_text(repr((entry.category, entry.clue, entry.answer))) % 2**64:016x}"


def _without_repeats(rows: list[Row], plan: Plan) -> list[Row]:
    first: dict[str, Row] = {}
    for row in rows:
        row.key = row.key or _key_for(row)
        earlier = first.setdefault(row.key, row)
        if earlier is row:
            continue
        if _key_for(earlier) != _key_for(row):
            raise BadFile(
                f"{row.where} has the same key, {quoted(row.key)}, as {earlier.where.lower()}. "
                "Leave the key empty for a new clue."
            )
        plan.skipped.append(Skip(row.where, f"It repeats {earlier.where.lower()}.", row.clue))
    return list(first.values())


def _match_keys(rows: list[Row], exported_keys: set[str], plan: Plan, track: Track) -> list[Row]:
    unmatched = []
    for batch in batches(track(rows, "Comparing", len(rows))):
        found = Clue.objects.filter(key__in=[row.key for row in batch])
        stored = {entry.key: entry for entry in read_entries(found)}
        for row in batch:
            if not (old := stored.get(row.key)):
                unmatched.append(row)
            elif row.key in exported_keys:
                _update(old, rewritten(old, row), plan)
            elif _key_for(old) == row.key:
                _update(old, mended(old, row), plan)
            else:
                plan.skipped.append(Skip(row.where, "It was imported before, and edited since.", row.clue))
    return unmatched


def _match_wording(rows: list[Row], file_keys: set[str], exported_keys: set[str], plan: Plan) -> None:
    """A row with a stored clue's category and wording is that clue, unless another row has claimed it."""
    unclaimed: dict[tuple[str, str], dict[str, Entry]] = defaultdict(dict)
    for hashes in batches({hash_text(row.clue) for row in rows}):
        for entry in read_entries(Clue.objects.filter(text_hash__in=hashes)):
            if entry.key not in file_keys:
                unclaimed[_wording(entry)][entry.key] = entry

    def claim(row: Row, same_answer: bool) -> bool:
        twins = unclaimed.get(_wording(row), {})
        for old in twins.values():
            if not same_answer or old.answer.casefold() == row.answer.casefold():
                _update(twins.pop(old.key), mended(old, row), plan)
                return True
        return False

    rows = [row for row in rows if not claim(row, same_answer=True)]
    # Only a curator's own sheet mends answers. A clue with a key of its own is another clue.
    plan.added += [
        row
        for row in rows
        if row.key in exported_keys or row.layout.scraped or not claim(row, same_answer=False)
    ]


def _wording(entry: Entry) -> tuple[str, str]:
    return entry.category.casefold(), entry.clue.casefold()


def _update(old: Entry, new: Row, plan: Plan) -> None:
    new.key = old.key
    if new.category.casefold() == old.category.casefold():
        new.category = old.category
    change = Change(old, new)
    if change.differences:
        plan.changed.append(change)
    else:
        plan.skipped.append(Skip(new.where, "It is in the bank already.", new.clue))


def _audit(plan: Plan, exported_keys: set[str], track: Track) -> None:
    rows = [row for row in plan.rows if row.status != Status.RETIRED]
    rows.sort(key=lambda row: row.status == Status.DRAFT)  # of two duplicates, the later one is flagged
    subjects = [Subject(row.key, row.category, row.clue, row.answer, hash_answer(row.answer)) for row in rows]
    replaced = {change.old.key for change in plan.changed}
    others = [other for other in neighbours(subjects) if other.key not in replaced]
    plan.flags = check(subjects, others, track)
    for row in plan.added:
        # An export says what a curator decided, flagged or not.
        decided = row.status == Status.RETIRED or (row.status and row.key in exported_keys)
        if row.key in plan.flags and not decided:
            row.status = Status.DRAFT.value


def _shown(value: object) -> str:
    return " | ".join(value) if isinstance(value, tuple) else str(value)
