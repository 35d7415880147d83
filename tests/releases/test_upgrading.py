"""Every release's database opens whole under today's migrations, on SQLite and on Postgres."""

import contextlib
import json
import re
import sqlite3

import httpx

from tests.bots import Person, TriviaBot, Watcher
from tests.cluster.load import call
from tests.site import Site

# A migration that means to drop or rewrite a "table" or a "table.column" lists it here.
CHANGED_ON_PURPOSE = set()
PAGES = """
print(*(room.get_absolute_url() for room in Room.objects.all()))
print(*(f"/chess/games/{game.pk}/" for game in Game.objects.all()))
print(*(f"/chess/matches/{match.pk}/" for match in Match.objects.series()))
"""


def rows_of(file, like=None):
    """{table: (columns, rows)}, for the tables and columns of `like` if it is given."""
    with contextlib.closing(sqlite3.connect(file)) as database:
        names = (
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
        )
        columns = {}
        for table, column in database.execute(names):
            if not {table, f"{table}.{column}"} & CHANGED_ON_PURPOSE and not table.startswith("sqlite_"):
                columns.setdefault(table, []).append(f'"{table}"."{column}"')
        return {
            table: (names, set(database.execute(f'SELECT {", ".join(names)} FROM "{table}"')))
            for table, names in (
                {table: names for table, (names, _) in like.items()} if like else columns
            ).items()
        }


def dump(site):
    """Every field of every row, as the models read them."""
    rows = map(json.loads, site.run("dumpdata", "--all", "--format", "jsonl").stdout.split("\n")[:-1])
    return {(row["model"], row["pk"]): row["fields"] for row in rows}


def test_it_holds_no_secret_and_no_path(released):
    assert not re.search(rb"pbkdf2|sk-fake|/tmp/|/home/|/usr/|127\.0\.0\.1:", released.read_bytes())


def test_no_row_is_lost_and_every_game_has_its_page(released, tmp_path):
    site = Site(tmp_path / "site")
    site.run("restore", released)
    before = rows_of(released)
    after = rows_of(site.data_dir / "jevarena.sqlite3", like=before)
    for table, (_, rows) in before.items():
        assert rows <= after[table][1], table
    try:
        site.start()
        for path in ("/", "/jevpardy/leaderboard/", "/chess/leaderboard/", *site.python(PAGES).split()):
            assert httpx.get(site.url + path, timeout=60, verify=False).status_code == 200, path
    finally:
        site.stop()
    rows = dump(site)
    assert sorted(row["status"] for (model, _), row in rows.items() if model == "judge.appeal") == [
        "open",
        "upheld",
    ]
    assert rows["bank.clue", 1]["text"].startswith("Corrected: ")
    assert call(site, "audit", False)["finished_rooms"] == 1


async def test_it_moves_to_postgres_whole_and_play_goes_on(released, postgres, tmp_path):
    old, new = Site(tmp_path / "old"), Site(tmp_path / "new", DATABASE_URL=postgres.new_database())
    old.run("restore", released)
    old.python(
        "User.objects.create_user('gone', pk=50).delete()\n"
        r"Verdict.objects.filter(pk=1).update(response='a\0b', answers=['a\0b', r'\u0000']);"
        "Call.objects.update(reply='A long reply, é. ' * 1000)"
    )
    old.run("backup", backup := tmp_path / "backup")
    new.run("restore", backup)
    expected = dump(old)
    expected["judge.verdict", 1] |= {"response": "a\ufffdb", "answers": ["a\ufffdb", r"\u0000"]}
    assert dump(new) == expected
    try:
        cleo = Person("cleo").sign_up(new.start().url)
        async with TriviaBot(new.url, cleo.new_room(new.url, llm="", speller=""), cleo) as bot:
            await bot.until(lambda: bot.verdicts)
        async with Watcher(new.url, "/ws/chess/1/") as watcher:
            await watcher.until(lambda: watcher.last)
        assert watcher.last["moves"]
    finally:
        new.stop()
    assert new.python("print(User.objects.get(username='cleo').pk)") == "51"


def test_it_is_upgraded_in_place_on_postgres(released, postgres, tmp_path):
    """The rows get there under today's migrations, which are then undone as far as the release."""
    old, new = Site(tmp_path / "old"), Site(tmp_path / "new", DATABASE_URL=postgres.new_database())
    old.run("restore", released)
    new.run("restore", old.data_dir / "jevarena.sqlite3")
    with contextlib.closing(sqlite3.connect(released)) as database:
        latest = database.execute("SELECT app, MAX(name) FROM django_migrations GROUP BY app").fetchall()
    new.python(
        "from django.db.migrations.executor import MigrationExecutor; from django.db import connection\n"
        f"for target in {latest}: MigrationExecutor(connection).migrate([target])"
    )
    new.run("migrate")
    assert dump(new) == dump(old)
