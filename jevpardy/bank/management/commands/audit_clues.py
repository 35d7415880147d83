import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from jevpardy.bank.audit.queue import audit_bank
from jevpardy.bank.models import Finding
from jevpardy.bank.progress import on_stderr

FIELDS = {
    "problem": "kind",
    "detail": "detail",
    "key": "clue__key",
    "category": "clue__category__name",
    "value": "clue__value",
    "clue": "clue__text",
    "answer": "clue__answer",
    "status": "clue__status",
}
AS_TEXT = "{problem}: {category}, {value}: {clue} = {answer}\n    {detail}"


class Command(BaseCommand):
    help = "Check every clue, refresh the admin's audit queue and print it. No clue is changed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="Print JSON Lines.")

    def handle(self, *args: Any, **options: Any) -> None:
        audit_bank(on_stderr)
        findings = Finding.objects.open().order_by("kind", "clue")
        for row in findings.values_list(*FIELDS.values()).iterator():
            finding = dict(zip(FIELDS, row, strict=True))
            self.stdout.write(json.dumps(finding) if options["json"] else AS_TEXT.format_map(finding))
        if not options["json"]:
            self.stdout.write(f"Open findings: {findings.count():,}.")
