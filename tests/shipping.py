"""Installs the project in a new environment, with no extras, and uses it from outside the checkout.

python -m tests.shipping          a wheel of the working tree
python -m tests.shipping git      pip install git+file://, which takes the last commit
"""

import asyncio
import json
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import httpx

from tests.bots import Person, TriviaBot
from tests.site import ROOT, Site

PACKAGES = ["arena", "config", "jevpardy", "judge", "live", "players"]
ASSETS = ["static", "templates"]
PAGES = ["/", "/jevpardy/", "/jevpardy/leaderboard/", "/chess/", "/chess/games/1/", "/admin/login/"]


def install(folder, from_git):
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    source = f"git+{ROOT.as_uri()}"
    if not from_git:
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
        [source] = folder.glob("*.whl")
    venv.create(folder / "venv", symlinks=True)
    options = ["--no-compile", "--constraint", ROOT / "requirements.txt"]
    subprocess.run([*pip, "--python", folder / "venv/bin/python", "install", *options, source], check=True)


def check_files(installed):
    listed = subprocess.check_output(
        ["git", "ls-files", *PACKAGES, *ASSETS], cwd=ROOT, text=True
    ).splitlines()
    homes = [installed / ("config/assets" if name.split("/")[0] in ASSETS else "") / name for name in listed]
    assert not (missing := [path for path in homes if not path.exists()]), missing


def use(site):
    case = {"id": 1, "category": "Writers", "clue": "He wrote Hamlet.", "answers": ["William Shakespeare"]}
    (cases := site.data_dir / "cases.jsonl").write_text(json.dumps({**case, "response": "Shakespear"}))
    assert json.loads(site.run("judge", cases).stdout)["correct"]
    assert json.loads(site.run("match", "greedy", "random", "--games", 2, "--json").stdout)["games"]
    with httpx.Client(base_url=site.url, timeout=60) as browser:
        for page in PAGES:
            for file in re.findall(r'"(/static/[^"]+)"', browser.get(page).raise_for_status().text):
                browser.get(file).raise_for_status()
    asyncio.run(play_a_clue(site, Person("ann").sign_up(site.url)))


async def play_a_clue(site, person):
    async with TriviaBot(site.url, person.new_room(site.url, llm="", speller=""), person) as bot:
        await bot.until(lambda: bot.verdicts)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        install(folder, from_git=sys.argv[1:] == ["git"])
        check_files(next(folder.glob("venv/lib/*/site-packages")))
        site = Site(folder / "data", [folder / "venv/bin/jevarena"], PYTHONPATH="")
        try:
            use(site.start())
        finally:
            site.stop()
        assert "Traceback" not in site.log, site.log
    print("The installed jevarena command serves the whole site.")


if __name__ == "__main__":
    main()
