"""The starter clues and the Curators group, kept up to date without undoing a curator's work."""

import json
from pathlib import Path
from typing import Any

from django.contrib.auth.models import Group, Permission
from django.db.models import Q

from jevpardy.bank.entries import Entry, stable_hash
from jevpardy.bank.models import Clue, Shipped, Status
from jevpardy.bank.storage import Batch, read_entries
from live.batches import batches

STARTER = Path(__file__).parent / "starter"
# The Shipped row that stands for all the starter files together.
WHOLE_BANK = "*"

CURATORS = "Curators"
CURATING = Q(
    content_type__app_label="bank", content_type__model__in=["category", "clue", "alternative", "finding"]
) | Q(content_type__app_label="judge", codename__in=["view_appeal", "change_appeal"])


def seed_curators(**_: Any) -> None:
    group = Group.objects.get_or_create(name=CURATORS)[0]
    group.permissions.add(*Permission.objects.filter(CURATING).exclude(group=group))


def seed_clues(**_: Any) -> None:
    lines = "\n".join(path.read_text("utf-8") for path in sorted(STARTER.glob("*.jsonl")))
    whole_bank = Shipped(WHOLE_BANK, stable_hash(lines))
    if Shipped.objects.filter(key=WHOLE_BANK, content_hash=whole_bank.content_hash).exists():
        return
    starter = [Entry(**json.loads(line)) for line in lines.split("\n") if line.strip()]
    _upgrade({entry.key: entry for entry in starter})
    whole_bank.save()


def _upgrade(starter: dict[str, Entry]) -> None:
    shipped = dict(Shipped.objects.values_list("key", "content_hash"))
    stored = {entry.key: entry for entry in read_entries(Clue.objects.filter(key__in={*shipped, *starter}))}
    untouched = {key for key, entry in stored.items() if entry.content_hash == shipped.get(key)}

    due = [entry for key, entry in starter.items() if key not in shipped and key not in stored]
    for key in untouched & starter.keys():
        if starter[key].content_hash != shipped[key]:
            starter[key].status = stored[key].status
            due.append(starter[key])
    for batch in batches(due):
        Batch(batch, replacing=True).save()
    Clue.objects.filter(key__in=untouched - starter.keys()).update(status=Status.RETIRED)

    # Recording a withdrawn clue as touched retires it only once, so a curator can bring it back.
    hashes = dict.fromkeys(untouched - starter.keys(), 0)
    hashes |= {key: entry.content_hash for key, entry in starter.items()}
    Shipped.objects.bulk_create(
        [Shipped(key, content_hash) for key, content_hash in hashes.items()],
        update_conflicts=True,
        unique_fields=["key"],
        update_fields=["content_hash"],
    )
