"""A real server plays everything against a vendor that echoes its keys and writes markup."""

import asyncio
import base64
import contextlib
import csv
import html
import io
import json
import re

import chess.pgn
import httpx

from tests.bots import TriviaBot, crowd
from tests.fakes import Brain
from tests.fakes.brains import instance_of
from tests.fakes.server import key_for
from tests.players.test_commands import collector  # noqa: F401

GPT = "gpt-5.4-nano"
TAG = "<img src=x>"
MARKUP = f'=1+1 {TAG} "] }} [Event "x'
CASE = {"clue": "The capital of Norway.", "answers": ["Oslo"], "response": MARKUP, "correct": False}
EXPORTS = [f"/chess/{name}" for name in ("games.pgn", "games.csv", "games.json", "leaderboard.csv")]
EXPORTS += [f"/jevpardy/{name}.{kind}" for name in ("games", "leaderboard") for kind in ("csv", "json")]
MOST_OF_A_KIND = 2


class Echoing(Brain):
    def write(self, system, prompt, schema, rng):
        text = f"{MARKUP} {key_for('openai')}"
        if not schema:
            return text
        free = (
            name
            for name, field in schema["properties"].items()
            if field.get("type") == "string" and "enum" not in field
        )
        return json.dumps(instance_of(schema, rng) | dict.fromkeys(free, text))


class Quitter(TriviaBot):
    async def play_one_clue(self):
        async with self:
            await self.until(lambda: self.verdicts)


def crawl(client, *addresses):
    """What links lead to, but only a few pages of each kind."""
    pages, waiting, kinds = {}, list(addresses), []
    for address in waiting:
        kind = re.sub(r"\d+", "", address)
        if address in pages or (address not in addresses and kinds.count(kind) == MOST_OF_A_KIND):
            continue
        kinds.append(kind)
        pages[address] = page = client.get(address)
        assert page.status_code < 500, address
        links = map(html.unescape, re.findall(r'(?:href|hx-get)="(/[^"#?]*)', page.text))
        waiting += (
            link for link in links if not link.startswith(("/static/", "/admin/bank/", "/admin/auth/"))
        )
    return pages


def test_no_key_is_kept_or_shown_and_text_stays_text(site, fake, collector):  # noqa: F811
    fake.brain = Echoing()
    tracing = {"LANGFUSE_PUBLIC_KEY": "pk-traces", "LANGFUSE_SECRET_KEY": "sk-traces-5d1f0c9e"}
    site.env.update(fake.env, **tracing, LANGFUSE_BASE_URL=f"http://127.0.0.1:{collector.server_port}")
    [admin] = crowd(site, 1)
    clues = site.python(
        "User.objects.update(is_staff=True, is_superuser=True)\n"
        "Configuration.objects.create(mode='article')\n"
        f"Player.objects.filter(slug={GPT!r}).update(name={MARKUP!r})\n"
        "print(*Clue.objects.values_list('text', flat=True), sep='\\n')"
    )
    site.start()
    token = admin.cookies["csrftoken"] = "t" * 32
    client = httpx.Client(
        base_url=site.url, cookies=admin.cookies, headers={"X-CSRFToken": token}, timeout=60
    )

    def play_everything():
        code = admin.new_room(site.url, llm=GPT, speller="jev", pace="relaxed")
        bot = Quitter(site.url, code, admin, dict.fromkeys(clues.splitlines(), MARKUP), reaction=0.5)
        asyncio.run(bot.play_one_clue())
        client.post(f"/jevpardy/rooms/{code}/leave/")
        admin.post(site.url, "/chess/", white=GPT, black="jev", protocol="blind", hints="none")
        admin.post(site.url, "/quiz/", contestants=[GPT, "jev:words"], count=2, up_to=500, budget_usd=1)
        judged = client.post(
            "/admin/judge/appeal/calibration/",
            data={"judge": GPT, "cases": "file"},
            files={"file": ("cases.jsonl", json.dumps(CASE))},
        )
        match = site.run("match", GPT, "jev", "--games", 2, "--max-moves", 8, check=False)
        return [json.dumps(bot.last), judged.text, match.stdout, match.stderr]

    said = play_everything()
    fake.always("bad_key")
    said += play_everything()
    calls = site.python(
        "for purpose in 'trivia judge chess quiz preflight'.split():\n"
        "    print(max(call.pk for call in Call.objects.filter(purpose=purpose) if '[key]' in call.reply))"
    )
    with contextlib.closing(client):
        ledger = [f"/admin/players/call/{pk}/change/" for pk in calls.split()]
        pages = crawl(client, "/", *EXPORTS, "/chess/games/1/calls/1/", "/quiz/1/", "/quiz/2/", *ledger)
    site.stop()

    traces = [body for _, _, body in collector.posts]
    files = [path.read_bytes() for path in site.data_dir.rglob("*") if path.is_file()]
    # Long bodies are compressed in the file.
    files.append(site.run("dumpdata", "players.call").stdout.encode())
    texts = [text.encode() for text in said] + [page.content for page in pages.values()]
    keys = [value for name, value in site.env.items() if name in fake.env and name.endswith("_KEY")]
    keys += [tracing["LANGFUSE_SECRET_KEY"], base64.b64encode(":".join(tracing.values()).encode()).decode()]
    for place in (traces, files, texts):
        assert any(b"[key]" in content for content in place)
        assert not [key for key in keys for content in place if key.encode() in content]
    assert "Traceback" not in site.log

    def of_type(kind):
        return {address: page.text for address, page in pages.items() if kind in page.headers["Content-Type"]}

    assert not [address for address, text in of_type("html").items() if TAG in text]
    escaped = " ".join(address for address, text in of_type("html").items() if html.escape(TAG) in text)
    assert all(part in escaped for part in ("/jevpardy/games/", "/calls/", "/quiz/1/", "/chess/matches/"))
    cells = [
        cell for text in of_type("csv").values() for row in csv.reader(io.StringIO(text)) for cell in row
    ]
    assert f"'{MARKUP}" in cells
    assert not [cell for cell in cells if cell.startswith("=")]
    pgn = io.StringIO(pages["/chess/games.pgn"].text)
    games = list(iter(lambda: chess.pgn.read_game(pgn), None))
    assert len(games) == len(pages["/chess/games.json"].json()["games"])
    assert not any(game.errors or game.headers["Event"] == "x" for game in games)
