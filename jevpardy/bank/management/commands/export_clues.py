from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from jevpardy.bank.exporting import FORMATS, export
from jevpardy.bank.models import Clue


class Command(BaseCommand):
    help = "Print every clue, drafts and retired ones too, in UTF-8."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--format", choices=FORMATS, default="jsonl")

    def handle(self, *args: Any, **options: Any) -> None:
        for text in export(Clue.objects.all(), options["format"]):
            self.stdout.write(text, ending="")
