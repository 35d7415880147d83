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

# A shell's background job ignores Ctrl-C, and the servers that it starts would inherit that.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


class Site:
    """A data folder and its settings, with at most one server or worker."""

    def __init__(self, data_dir, command=COMMAND, **env):
        self.data_dir, self.command = Path(data_dir), command
        self.env = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "JEVARENA_ENV_FILE": os.devnull,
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
        command = [*self.command, *map(str, arguments)]
        done = subprocess.run(
            command, env=self.env, capture_output=True, text=True, timeout=timeout, **options
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def refusal(self, *arguments):
        """The one line with which a command fails."""
        done = self.run(*arguments, check=False)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
        return done.stderr

    def python(self, code):
        """Run code against the site's database, with every model imported. Returns what it printed."""
        return self.run("shell", "--verbosity", "0", "--command", code).stdout.strip()

    def launch(self, *arguments):
        """Begin a lasting command, and return without waiting for it."""
        self.data_dir.mkdir(exist_ok=True)
        with (self.data_dir / "server.log").open("w") as log:
            command = [*self.command, *map(str, arguments)]
            self.server = subprocess.Popen(command, env=self.env, cwd=self.data_dir, stdout=log, stderr=log)
        return self

    def start(self, *options):
        """Serve on a free port, and on the same one after a restart."""
        return self.launch("serve", "--port", self.port, *options).ready()

    def ready(self):
        if "worker" in self.server.args:
            self.wait_for_log("The worker is ready")
            return self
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

    def last_words(self, how):
        """Stop, and return the exit status and what was logged on the way out."""
        self.wait_for_log("The site works without it.*\n")
        before = self.log
        self.stop(how)
        return self.server.returncode, self.log.removeprefix(before)

    def stop(self, how=signal.SIGINT):
        if self.server and self.server.poll() is None:
            self.server.send_signal(how)
            try:
                self.server.wait(30)
            finally:
                self.server.kill()
