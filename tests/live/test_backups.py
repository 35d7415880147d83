"""`backup` and `restore`. The move to Postgres is also tested with each release's database."""

import asyncio
import contextlib
import sqlite3

import psycopg
import pytest

from tests.cluster.load import ANSWERS, SETTINGS, Load, call
from tests.fakes import Knowing
from tests.site import Site

NAMES = "print(*User.objects.values_list('username', flat=True))"


def change(file, sql):
    with contextlib.closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute(sql)


async def test_a_backup_of_a_busy_site_is_one_moment_that_play_goes_on_from(site, fake, tmp_path):
    fake.brain, fake.latency = Knowing(ANSWERS), 0.05
    site.env |= fake.env | SETTINGS
    load, file = Load(site, boards=3, rooms=1), tmp_path / "arena's copy"
    async with load.on(site.start().url):
        await load.moves_on()
        await asyncio.to_thread(site.run, "backup", file)
        assert "Stop the site's" in await asyncio.to_thread(site.refusal, "restore", file, "--replace")
    site.stop()
    assert file.stat().st_mode & 0o077 == 0

    restored = Site(tmp_path / "restored", **fake.env, **SETTINGS)
    restored.run("restore", file)
    then, now = call(restored, "audit", False), call(site, "audit", False)
    assert then["verdicts"]
    assert then["verdicts"].items() <= now["verdicts"].items()
    assert all(moves == now["moves"][game][: len(moves)] for game, moves in then["moves"].items())
    asked = len(fake.requests)
    try:
        restored.start()
        async with asyncio.timeout(60):
            while len(fake.requests) < asked + 10:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
    finally:
        restored.stop()
    assert sum(map(len, call(restored, "audit", False)["moves"].values())) > sum(
        map(len, then["moves"].values())
    )


def test_nothing_is_overwritten_unasked_or_by_a_bad_file(site, tmp_path):
    site.run("backup", file := tmp_path / "backup")
    site.python("User.objects.create_user('later')")
    (cut := tmp_path / "cut").write_bytes(file.read_bytes()[:100_000])
    (newer := tmp_path / "newer").write_bytes(file.read_bytes())
    change(newer, "INSERT INTO django_migrations (app, name, applied) VALUES ('live', '9999_next', '')")
    assert "already exists" in site.refusal("backup", file)
    assert "Cannot write" in site.refusal("backup", tmp_path / "missing" / "backup")
    assert "--replace" in site.refusal("restore", file)
    assert "damaged" in site.refusal("restore", cut, "--replace")
    assert "newer release" in site.refusal("restore", newer, "--replace")
    assert site.python(NAMES) == "later"
    site.run("restore", file, "--replace")
    assert site.python(NAMES) == ""


def test_a_damaged_site_says_how_to_restore_it(site, tmp_path):
    site.python("User.objects.create_user('ann')")
    site.run("backup", file := tmp_path / "backup")
    (database := site.data_dir / "jevarena.sqlite3").write_bytes(b"damaged" * 1000)
    assert "not a database" in site.refusal("serve", "--port", 0)
    assert "Move it aside" in site.refusal("restore", file, "--replace")
    database.rename(tmp_path / "aside")
    site.run("restore", file)
    assert site.python(NAMES) == "ann"


@pytest.mark.parametrize(
    "spoil",
    [
        "UPDATE players_user SET username = hex(zeroblob(100))",
        "UPDATE players_player SET user_id = 99 WHERE user_id",
    ],
)
def test_a_move_that_postgres_refuses_leaves_it_empty(site, postgres, tmp_path, spoil):
    site.python("User.objects.create_user('ann')")
    change(file := site.data_dir / "jevarena.sqlite3", spoil)
    new = Site(tmp_path / "new", DATABASE_URL=postgres.new_database())
    assert "nothing changed" in new.refusal("restore", file)
    with psycopg.connect(new.env["DATABASE_URL"]) as database:
        assert not database.execute("SELECT * FROM pg_tables WHERE schemaname = 'public'").fetchall()
