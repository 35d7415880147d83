import io
import json

import pytest
from django.core.management import call_command

from jevpardy.bank.seeding import seed_curators


@pytest.fixture
def curating(client, curator):
    """A client signed in as a curator."""
    seed_curators()
    client.force_login(curator)
    return client


@pytest.fixture
def run(db):
    def run(*arguments):
        call_command(*map(str, arguments), stdout=(printed := io.StringIO(newline="")))
        return printed.getvalue()

    return run


@pytest.fixture
def load(run, tmp_path):
    """Imports text or bytes from a file whose name gives no hint of its format."""

    def load(content, *options):
        (tmp_path / "clues").write_bytes(content.encode() if isinstance(content, str) else content)
        return run("import_clues", tmp_path / "clues", *options)

    return load


@pytest.fixture
def bank(run):
    """The exported bank, as tuples of the named fields."""

    def bank(*fields):
        records = map(json.loads, run("export_clues").split("\n")[:-1])
        return [
            tuple(record[field] for field in fields or ("category", "clue", "answer")) for record in records
        ]

    return bank
