"""Makes this release's small database, by using the site as people do.

    python -m tests.releases.make

Once a release is out, its file stays as it is, and every later migration must open it whole.
"""

import asyncio
import json
import lzma
import tempfile
from pathlib import Path

from config import __version__
from tests.bots import PASSWORD, Person, TriviaBot, Watcher
from tests.fakes import Fake, Knowing
from tests.site import ROOT, Site

FOLDER = Path(__file__).parent
STAND_INS = """
for role, vendor, path in (("llm", "openai", "/v1"), ("speller", "system-one", "")):
    names = dict.fromkeys(["slug", "name", "model"], "stand-in-" + role)
    prices = dict(input_price=0.1, output_price=0.4)
    Player.objects.create(vendor=vendor + "-compatible", base_url={url!r} + path, **names, **prices)
"""
FORGET_SECRETS = """
from django.contrib.auth.hashers import make_password
User.objects.update(password=make_password(None))
Session.objects.all().delete()
Player.objects.exclude(base_url="").update(base_url="http://stand-in.invalid", enabled=False)
"""


def curate(site, owner):
    """Corrects one starter clue, withdraws another and imports a third."""
    clues = json.loads(
        site.python(
            "import json; print(json.dumps([*Clue.objects.order_by('pk').values()[:2]], default=str))"
        )
    )
    for clue, change in zip(
        clues, ({"text": f"Corrected: {clues[0]['text']}"}, {"status": "retired"}), strict=True
    ):
        form = {name: clue[name] for name in ("value", "text", "answer", "status")} | change
        form |= {
            "category": clue["category_id"],
            "alternatives-TOTAL_FORMS": 0,
            "alternatives-INITIAL_FORMS": 0,
        }
        owner.post(site.url, f"/admin/bank/clue/{clue['id']}/change/", **form)
    file = site.data_dir / "clues.jsonl"
    file.write_text(
        json.dumps({"category": "Cafés ☕", "clue": 'The "C:\\" of coffee\tcups.', "answer": "café"})
    )
    site.run("import_clues", file)


async def play_trivia(site, ann, ben, answers):
    code = ann.new_room(
        site.url,
        by_invite="on",
        rules="rebounds",
        llm="stand-in-llm",
        speller="stand-in-speller",
        pace="close",
    )
    ben.join(site.url, code)
    half = dict(list(answers.items())[::2])
    async with (
        TriviaBot(site.url, code, ann, half) as host,
        TriviaBot(site.url, code, ben, half, reaction=1) as guest,
    ):
        await host.until(lambda: host.state and guest.state)
        await host.send("start")
        await host.until(lambda: host.over, 900)
    return code


async def play_chess(site, ann):
    """Leaves the game unfinished, with the person to move."""
    game_id = site.python(
        "from arena.organising.matches import start_game; ann = User.objects.get(username='ann')\n"
        "print(start_game(ann.player, Player.objects.get(slug='greedy'), ann).pk)"
    )
    async with Watcher(site.url, f"/ws/chess/{game_id}/", ann) as board:
        for ply in (1, 3):
            await board.until(
                lambda ply=ply: board.last.get("legal") and board.last["game"]["plies"] == ply - 1
            )
            await board.send("move", ply=ply, uci=board.last["legal"][0])
        await board.until(lambda: board.last["game"]["plies"] == 4)


def appeal(site, code, ann, owner):
    """One is upheld, and one is left open."""
    wrong = "Attempt.objects.filter(outcome='wrong', seat__player__name='ann').values_list('pk', flat=True)"
    for attempt_id in site.python(f"print(*{wrong}[:2])").split():
        ann.submit(site.url, f"/jevpardy/games/{code}/appeals/{attempt_id}/")
    owner.post(site.url, "/admin/judge/appeal/", action="uphold", _selected_action=1)


def use(site, fake):
    site.start()
    owner = Person("keeper")
    link = site.wait_for_log(r"one-time link: (\S+)")[1]
    owner.post(link, "", username=owner.name, password1=PASSWORD, password2=PASSWORD)
    ann, ben = (Person(name).sign_up(site.url) for name in ("ann", "ben"))
    site.python(STAND_INS.format(url=f"{fake.url}/custom"))
    curate(site, owner)
    site.run("match", "stand-in-speller", "random", "--games", 2, "--max-moves", 10, "--protocol", "choice")
    site.run("match", "greedy", "random", "--games", 2, "--seed", 1)
    asyncio.run(play_chess(site, ann))
    answers = {
        clue["clue"]: clue["answer"] for clue in map(json.loads, site.run("export_clues").stdout.splitlines())
    }
    fake.brain = Knowing(answers)
    appeal(site, asyncio.run(play_trivia(site, ann, ben, answers)), ann, owner)
    site.run("rebuild_ratings")


def main():
    with tempfile.TemporaryDirectory() as folder, Fake() as fake:
        site = Site(folder)
        try:
            use(site, fake)
        finally:
            site.stop()
        site.python(FORGET_SECRETS)
        site.run("backup", backup := site.data_dir / "backup")
        (target := FOLDER / f"{__version__}.sqlite3.xz").write_bytes(lzma.compress(backup.read_bytes()))
    print(f"Wrote {target.relative_to(ROOT)} ({target.stat().st_size // 1000} kB).")


if __name__ == "__main__":
    main()
