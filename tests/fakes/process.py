"""The fake in a process of its own, so that a benchmark does not count its CPU."""

import pickle
import subprocess
import sys
from pathlib import Path

import httpx

from tests.fakes.server import environment


class FakeProcess:
    """Takes Fake's arguments, and `chaos=(rate, kinds)`. Use it as a context manager."""

    def __init__(self, brain=None, *, chaos=(0,), **options):
        self._setup = pickle.dumps(({"brain": brain, "record": False, **options}, chaos))

    def __enter__(self):
        self._process = subprocess.Popen(
            [sys.executable, "-m", "tests.fakes"],
            cwd=Path(__file__).resolve().parents[2],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._process.stdin.write(self._setup)
        self._process.stdin.flush()
        self.url = self._process.stdout.readline().decode().strip()
        assert self.url, "The fake did not start."
        self.env = environment(self.url)
        return self

    def __exit__(self, *_):
        self._process.communicate()

    def stats(self):
        return httpx.get(f"{self.url}/stats", trust_env=False).json()
