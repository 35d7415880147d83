"""Real Postgres and Redis on loopback, for as long as a `with` block lasts.

`python -m tests.cluster.services COMMAND...` runs a command with TEST_DATABASE_URL set to a new Postgres.
"""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psycopg
import redis


class Missing(Exception):
    pass


def find(program):
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    if path := shutil.which(program, path=os.pathsep.join([*os.get_exec_path(), *debian])):
        return path
    raise Missing(f"{program} is not on PATH")


class Service:
    stop_signal = signal.SIGKILL

    def __init__(self, program):
        self.program, self.process, self.options = find(program), None, {}
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="jevarena-service-"))
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        log = self.folder / "log"
        with log.open("a") as file:
            self.process = subprocess.Popen(
                [self.program, *self.arguments()], cwd=self.folder, stdout=file, stderr=file, **self.options
            )
        deadline = time.monotonic() + 60
        while not self.answers():
            assert self.process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)

    def stop(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait()


class Redis(Service):
    """It stores nothing, so it is empty whenever it starts."""

    def __init__(self):
        super().__init__("redis-server")
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def arguments(self):
        return ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.RedisError:
            return False


class Postgres(Service):
    stop_signal = signal.SIGINT

    def __init__(self):
        super().__init__("postgres")
        self.url = f"postgres://arena@127.0.0.1:{self.port}/postgres"
        self._numbers = itertools.count()

    def prepare(self):
        if os.geteuid() == 0:  # Postgres will not run as root.
            self.options = {"user": "nobody", "extra_groups": []}
            shutil.chown(self.folder, "nobody")
        initdb = [Path(self.program).resolve().with_name("initdb"), "data", "--no-sync", "--auth=trust"]
        options = ["--username=arena", "--encoding=UTF8", "--locale=C.UTF-8"]
        subprocess.run([*initdb, *options], cwd=self.folder, check=True, capture_output=True, **self.options)

    def arguments(self):
        return ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F"]

    def answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self, copy_of=None):
        """Returns its URL."""
        name = f"site_{next(self._numbers)}"
        template = copy_of.rpartition("/")[2] if copy_of else "template1"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{self.url.rpartition('/')[0]}/{name}"


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Postgres() as postgres:
        sys.exit(
            subprocess.run(sys.argv[1:], env={**os.environ, "TEST_DATABASE_URL": postgres.url}).returncode
        )
