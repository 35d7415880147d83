"""The product as users run it: commands and a server, in processes of their own."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, str(ROOT / "manage.py")]


class Site:
    def __init__(self, data_dir, **env):
        self.data_dir = Path(data_dir)
        self.env = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "DATABASE_URL": "",
            "JEVARENA_DATA_DIR": str(data_dir),
            # No local model, unless a test asks for the `local_model` fixture.
            "JEVARENA_MODEL_DIR": str(self.data_dir / "models"),
            "HF_HUB_CACHE": str(self.data_dir / "hub"),
            "HF_HUB_OFFLINE": "1",
            **env,
        }
        self.server = None
        self.port = 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return (self.data_dir / "server.log").read_text()

    def run(self, *arguments, check=True, timeout=300, **options):
        command = [*COMMAND, *map(str, arguments)]
        done = subprocess.run(
            command, env=self.env, capture_output=True, text=True, timeout=timeout, **options
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def python(self, code):
        """Run code against the site's database, with every model imported. Returns what it printed."""
        return self.run("shell", "--verbosity", "0", "--command", code).stdout.strip()

    def start(self):
        """Serve on a free port, and on the same one after a restart."""
        self.data_dir.mkdir(exist_ok=True)
        with (self.data_dir / "server.log").open("w") as log:
            command = [*COMMAND, "serve", "--port", str(self.port)]
            self.server = subprocess.Popen(command, env=self.env, stdout=log, stderr=log)
        self.port = int(self.wait_for_log(r"is at (?:https|http://127\.0\.0\.1:(\d+))")[1] or self.port)
        httpx.get(f"{self.url}/healthz", timeout=60).raise_for_status()
        return self

    def wait_for_log(self, pattern, timeout=90):
        deadline = time.monotonic() + timeout
        while not (match := re.search(pattern, self.log)):
            assert self.server.poll() is None, self.log
            assert time.monotonic() < deadline, self.log
            time.sleep(0.05)
        return match

    def stop(self, how=signal.SIGINT):
        if self.server and self.server.poll() is None:
            self.server.send_signal(how)
            try:
                self.server.wait(30)
            finally:
                self.server.kill()
