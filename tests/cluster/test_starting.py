"""Processes that start together, and those that must not start."""

import sys

import pytest

from tests.site import ROOT


def test_machines_that_start_together_set_up_one_database_and_refuse_a_misfit(cluster, postgres):
    seeded = "SELECT (SELECT COUNT(*) FROM bank_clue), (SELECT COUNT(*) FROM players_player)"
    once = cluster.query(seeded)
    cluster.env["DATABASE_URL"] = postgres.new_database()
    *_, worker = cluster.start(webs=2, workers=1)
    assert cluster.query(seeded) == once
    assert "link" not in worker.log
    assert "JEVARENA_SECRET_KEY" in cluster.machine(JEVARENA_SECRET_KEY="").refusal("serve", "--port", 0)
    assert "REDIS_URL" in cluster.machine(REDIS_URL="").refusal("serve", "--port", 0)


def test_without_redis_a_second_server_is_refused(site):
    site.start()
    assert "Another process is serving" in site.refusal("serve", "--port", 0)


@pytest.mark.parametrize("command", [["worker"], ["serve", "--web-only"]])
def test_a_part_of_a_cluster_needs_redis(site, command):
    assert "needs REDIS_URL" in site.refusal(*command)


@pytest.mark.parametrize(
    ("name", "url", "complaint"),
    [
        ("REDIS_URL", "redis://:hush@127.0.0.1:{}", "Cannot use the Redis"),
        ("REDIS_URL", "hush@127.0.0.1:{}", "must look like"),
        ("DATABASE_URL", "postgres://arena:hush@127.0.0.1:{}/arena", "Cannot use the database"),
    ],
)
def test_a_service_that_is_not_there_gets_one_line(site, redis_server, name, url, complaint):
    redis_server.stop()
    site.env[name] = url.format(redis_server.port)
    line = site.refusal("serve", "--port", 0)
    assert complaint in line
    assert "hush" not in line


@pytest.mark.parametrize(
    ("name", "scheme", "module"), [("REDIS_URL", "redis", "docket"), ("DATABASE_URL", "postgres", "psycopg")]
)
def test_a_missing_extra_gets_one_line(site, redis_server, name, scheme, module):
    without = f"import sys; sys.modules[{module!r}] = None; from config.cli import main; main()"
    site.command = [sys.executable, "-c", without]
    site.env |= {name: f"{scheme}://127.0.0.1:{redis_server.port}/0", "PYTHONPATH": str(ROOT)}
    assert "cluster extra" in site.refusal("serve")
