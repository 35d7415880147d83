import time

import psycopg
import pytest
import redis

from tests.cluster.load import ANSWERS, SETTINGS
from tests.fakes import Knowing
from tests.site import Site


class Cluster:
    """Each process has a data folder of its own, as it would on another machine."""

    def __init__(self, folder, env):
        self.folder, self.env, self.sites = folder, env, []

    def machine(self, **env):
        self.sites.append(Site(self.folder / str(len(self.sites)), **{**self.env, **env}))
        return self.sites[-1]

    def start(self, *, webs, workers):
        """Returns the web processes, which run no games, and then the workers."""
        started = [self.machine().launch("serve", "--port", 0, "--web-only") for _ in range(webs)]
        started += [self.machine().launch("worker") for _ in range(workers)]
        for site in started:
            site.ready()
        self.wait_for_workers(workers)
        return started

    def wait_for_workers(self, count):
        with redis.Redis.from_url(self.env["REDIS_URL"]) as client:
            until(lambda: sum(each["cmd"] == "xreadgroup" for each in client.client_list()) >= count)

    def query(self, sql):
        with psycopg.connect(self.env["DATABASE_URL"]) as connection:
            return connection.execute(sql).fetchall()

    def job_holders(self):
        """The processes that hold jobs, busiest first."""
        owners = self.query("SELECT owner FROM live_job WHERE owner <> '' GROUP BY 1 ORDER BY COUNT(*) DESC")
        by_pid = {str(site.server.pid): site for site in self.sites if site.server}
        return [by_pid[owner.partition(".")[0]] for (owner,) in owners]

    def stop(self):
        for site in self.sites:
            site.stop()


def until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.fixture(scope="session")
def prepared_database(postgres, tmp_path_factory):
    url = postgres.new_database()
    Site(tmp_path_factory.mktemp("prepared"), DATABASE_URL=url).run("clearsessions")
    return url


@pytest.fixture
def cluster(postgres, prepared_database, redis_server, fake, tmp_path):
    fake.brain, fake.latency = Knowing(ANSWERS), 0.2
    env = {
        "DATABASE_URL": postgres.new_database(prepared_database),
        "REDIS_URL": redis_server.url,
        "JEVARENA_SECRET_KEY": "one key for every machine",
    }
    cluster = Cluster(tmp_path, {**fake.env, **SETTINGS, **env})
    yield cluster
    cluster.stop()
    for site in cluster.sites:
        if site.server:
            print(site.server, site.log, sep="\n")
