import asyncio
import contextlib
import os
import shutil

import pytest
from django.contrib.auth.models import Group
from django.db import connection
from hypothesis import settings

from arena.bots import seed_bots
from live.runner import Runner
from players import throttle
from players.accounts.people import seed_groups
from players.local import weights
from players.models import User
from players.roster import seed_models
from tests.cluster.services import Missing, Postgres, Redis
from tests.fakes import Fake
from tests.site import Site

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("FAIL_ON_SKIP"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped here. {report.longrepr[2]}"
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        in_process = item.get_closest_marker("django_db") or {"db", "transactional_db"} & {*item.fixturenames}
        if in_process and not {"site", "local_model"} & {*item.fixturenames}:
            item.add_marker("database")


@pytest.fixture(autouse=True)
def _one_throttle_window(monkeypatch):
    """Counts would otherwise start afresh in a test that runs across a quarter of an hour."""
    monkeypatch.setattr(throttle, "_seconds_left", lambda now, window: 2**33 - now)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    yield
    # Postgres will not drop a database while the jobs' threads are connected to it.
    if connection.vendor == "postgresql":
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            others = "datname = current_database() AND pid <> pg_backend_pid()"
            cursor.execute(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}")


@pytest.fixture(scope="session")
def postgres():
    with or_skip(Postgres) as postgres:
        yield postgres


@pytest.fixture
def redis_server():
    with or_skip(Redis) as redis:
        yield redis


def or_skip(service):
    try:
        return service()
    except Missing as reason:
        pytest.skip(str(reason))


@pytest.fixture
def roster(db):
    seed_models()
    seed_bots()


@pytest.fixture
def fake(monkeypatch):
    """Every hosted vendor, with its key set. For a `site`, add `site.env.update(fake.env)`."""
    with Fake() as fake:
        for name, value in fake.env.items():
            monkeypatch.setenv(name, value)
        yield fake


@pytest.fixture
def local_model(request, settings):
    """The real weights, for the test and for its `site` if it has one."""
    try:
        weights.wait()
    except weights.Unavailable as reason:
        pytest.skip(str(reason))
    if "site" in request.fixturenames:
        request.getfixturevalue("site").env["JEVARENA_MODEL_DIR"] = str(settings.LOCAL_MODEL_DIR)


@pytest.fixture
def alice(db):
    """A player."""
    return User.objects.create_user("alice")


@pytest.fixture
def bob(db):
    """Another player, and an outsider to alice's games."""
    return User.objects.create_user("bob")


@pytest.fixture
def curator(db):
    user = User.objects.create_user("curator", is_staff=True)
    user.groups.add(Group.objects.get_or_create(name="Curators")[0])
    return user


@pytest.fixture
def operator(db):
    """Staff who may spend money."""
    seed_groups()
    user = User.objects.create_user("operator", is_staff=True)
    user.groups.add(Group.objects.get(name="Operators"))
    return user


@pytest.fixture
async def runner(transactional_db):
    """Runs queued jobs on the test's loop, as the server does."""
    task = asyncio.create_task(Runner().run())
    yield
    task.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await task


@pytest.fixture(scope="session")
def prepared_data_dir(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prepared")
    Site(folder).run("clearsessions")
    return folder


@pytest.fixture
def site(prepared_data_dir, tmp_path):
    """A migrated and seeded site. Add to `site.env`, then `site.run(...)` or `site.start()`."""
    site = Site(shutil.copytree(prepared_data_dir, tmp_path / "data"))
    yield site
    site.stop()
