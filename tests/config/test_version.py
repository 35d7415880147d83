import json

import pytest

from config import __version__
from tests.arena.playing import play


@pytest.mark.parametrize("arguments", [["--version"], ["version"], ["match", "--version"]])
def test_the_command_gives_its_own_version(site, arguments):
    assert site.run(*arguments).stdout == f"Jev Arena {__version__}\n"


def test_a_match_records_the_version_that_played_it(client, transactional_db, roster):
    bundle = b"".join(client.get(f"/chess/matches/{play('greedy', 'random').pk}.json").streaming_content)
    assert json.loads(bundle)["match"]["versions"]["jevarena"] == __version__
