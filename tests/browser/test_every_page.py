"""Every page that a link leads to is accessible, silent in the console and no wider than its window.

Every page must fit a phone, and they take turns through the four looks for axe.
With EVERY_LOOK=1, each page gets all four.
"""

import itertools
import json
import os
import re
from urllib.parse import urlsplit

from axe_playwright_python.async_playwright import Axe
from django.urls import resolve
from playwright.async_api import expect

from live.consumers import NOT_FOUND
from tests.bots import crowd
from tests.browser.test_chess_person import PROMOTION_FEN, square
from tests.browser.test_curating import FLAGGED, sheet
from tests.browser.test_jevpardy import SMALL_BANK, STUMPED, answer, phase, start
from tests.fakes import Knowing
from tests.jevpardy.table import ANSWERS

PHONE, DESKTOP = 390, 1440
LOOKS = [(PHONE, "light"), (DESKTOP, "dark"), (PHONE, "dark"), (DESKTOP, "light")]
# A change of scheme must finish first. Preloading has axe add style tags, which the site's CSP refuses.
GRAVE_FAULTS = """async () => {
  for (const change of document.getAnimations()) if (change instanceof CSSTransition) change.finish();
  const rules = { region: { enabled: false } }; // slow, and never more than moderate
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, rules });
  return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id} in ${nodes[0].html}`);
}"""
EVERY_LOOK = bool(os.environ.get("EVERY_LOOK"))
# The admin's forms that Django draws alone, which only EVERY_LOOK visits.
STOCK = re.compile(
    r"admin:(app_list|\w+_(add|history|delete|password_change)|password_change|(auth|live)_\w+_change"
    r"|(bank_category|players_call)_change)"
)
CASE = b'{"clue": "The capital of France", "answers": ["Paris"], "response": "Rome", "correct": true}'
BREAK_THE_FRONT_PAGE = """
from django.db import connection
connection.cursor().execute("DROP TABLE jevpardy_sidewins")
"""
FINISH = """
from django.db import transaction
from jevpardy.rooms import seating
from tests.jevpardy.table import finish
player = User.objects.get().player
with transaction.atomic():
    finish(seating.daily_room(player))
    finish(seating.open_room(player, seating.Terms(Player.objects.get(slug="gpt-5.4-nano"), None)))
"""
FILL = f"""
from django.core.management import call_command
{SMALL_BANK}
User.objects.update(is_staff=True, is_superuser=True)
call_command("match", "jev", "greedy", "--games=2", "--max-moves=6", "--seed=1")
call_command("suite", "mate", "jev", "--positions=2", "--seed=1")
"""


class Inspector:
    def __init__(self):
        self.faults, self.views = [], set()
        self._looks, self._refused = itertools.cycle(LOOKS), set()

    async def listen(self, page):
        def note(line):
            if line.type == "error" and urlsplit(line.location["url"]).path not in self._refused:
                self.faults.append(f"{page.url}: {line.text}")

        page.on("console", note)
        await page.add_init_script(Axe().axe_script)
        return page

    async def check(self, page):
        for width, scheme in LOOKS if EVERY_LOOK else [next(self._looks)]:
            await page.set_viewport_size({"width": width, "height": 800})
            await page.emulate_media(color_scheme=scheme)
            where = f"{page.url} at {width}, {scheme}"
            self.faults += [f"{where}: {fault}" for fault in await page.evaluate(GRAVE_FAULTS)]
            await self._check_width(page, width)
        await self._check_width(page, PHONE)

    async def check_refusal(self, page, path, status):
        """The browser logs such a page's status as an error, which is no fault of the page."""
        self._refused.add(path)
        assert (await page.goto(path)).status == status
        await self.check(page)

    async def _check_width(self, page, width):
        await page.set_viewport_size({"width": width, "height": 800})
        if await page.evaluate("document.documentElement.scrollWidth") > width:
            self.faults.append(f"{page.url} at {width}: scrolls sideways")

    async def crawl(self, page, *paths):
        """Follows every link, and checks one page of each view."""
        waiting = list(paths)
        while waiting:
            path = waiting.pop(0)
            view = resolve(path).view_name
            if view in self.views or not _is_page(path, view):
                continue
            self.views.add(view)
            assert (await page.goto(path)).ok, path
            await self.check(page)
            links = await page.eval_on_selector_all(
                "a[href^='/']", "links => links.map(a => a.getAttribute('href'))"
            )
            waiting += [urlsplit(link).path for link in links]


def _is_page(path, view):
    is_download = not path.endswith("/") or "export" in view or "download" in view
    return not is_download and (EVERY_LOOK or not STOCK.fullmatch(view))


async def sign_in(page, site, person):
    cookie = {"name": "sessionid", "value": person.cookies["sessionid"], "url": site.url}
    await page.context.add_cookies([cookie])


async def test_an_empty_site_and_every_refusal_pass(site, open_page):
    site.env["JEVARENA_EXPORTS_PER_HOUR"] = "1"
    [ann] = crowd(site, 1)
    site.start()
    inspector = Inspector()
    page = await inspector.listen(await open_page(reduced_motion="reduce"))
    for path in ("/", "/jevpardy/", "/jevpardy/games/", "/jevpardy/leaderboard/", "/accounts/reset/MQ/old/"):
        await page.goto(path)
        await inspector.check(page)
    await page.goto("/accounts/signup/")
    for field in await page.locator("main input:visible").all():
        await field.fill(ann.name)
    await page.keyboard.press("Enter")
    await page.wait_for_selector(".errorlist")
    await inspector.check(page)

    daily_game = ann.post(site.url, "/jevpardy/daily/play/")
    await inspector.check_refusal(page, daily_game, 403)
    await sign_in(page, site, ann)
    await inspector.check_refusal(page, "/spending/", 403)
    await inspector.check_refusal(page, "/nowhere/", 404)
    while (await page.request.get("/jevpardy/games.json")).ok:
        pass
    await inspector.check_refusal(page, "/jevpardy/games.json", 429)
    site.python(BREAK_THE_FRONT_PAGE)
    await inspector.check_refusal(page, "/", 500)
    assert not inspector.faults, "\n".join(inspector.faults)


async def test_every_phase_of_a_clue_and_the_end_of_a_game_pass(site, fake, open_page):
    """A clue does not wait for axe, so its states are recorded and then shown again one by one."""
    fake.brain, fake.latency = Knowing(ANSWERS), STUMPED
    site.env.update(fake.env)
    [ann] = crowd(site, 1)
    site.python(SMALL_BANK)
    site.start()
    inspector, states, lines = Inspector(), {}, []
    page = await inspector.listen(await open_page(reduced_motion="reduce"))
    await sign_in(page, site, ann)

    def record(text):
        event = json.loads(text)
        states[event.get("phase")] = event

    page.on("websocket", lambda socket: socket.on("framereceived", record))
    await start(page, "Relaxed", "Rebounds")
    await page.locator("#board button:enabled").first.click()
    await answer(page, "a wrong answer")
    await phase(page, "rebound")
    fake.latency = 0
    await page.click("#next")
    await phase(page, "picking")

    def stand_in(socket):
        lines.append(socket)
        socket.on_message(lambda text: '"echo"' in text and socket.send(text))

    await page.route_web_socket("**/ws/**", stand_in)
    await page.reload()
    while not lines:
        await page.wait_for_timeout(50)
    for name in ("reading", "racing", "answering", "judging", "rebound", "reveal"):
        lines[0].send(json.dumps({**states[name], "type": "snapshot", "step": 0}))
        await phase(page, name)
        await inspector.check(page)
    await lines[0].close()
    await page.wait_for_selector(".connection.offline")
    await inspector.check(page)
    while len(lines) == 1:
        await page.wait_for_timeout(50)
    lines[1].send(json.dumps({"type": "snapshot", "step": 0, "phase": "resuming"}))
    await page.wait_for_selector(".connection.resuming")
    await inspector.check(page)
    await lines[1].close(code=NOT_FOUND)
    await page.wait_for_selector(".connection.gone")
    await inspector.check(page)

    site.python(FINISH)
    for path in ("/", "/jevpardy/leaderboard/", "/jevpardy/daily/", "/jevpardy/games/?rules=daily"):
        await page.goto(path)
        await inspector.check(page)
    await page.locator(".game-list a").first.click()
    await page.wait_for_selector("#share")
    await inspector.check(page)
    await page.goto("/jevpardy/games/")
    await page.get_by_label("Player").fill("nano")
    await page.keyboard.press("Enter")
    await page.wait_for_selector("text=Did you mean")
    await inspector.check(page)
    await page.get_by_role("link", name="GPT-5.4 nano").click()
    await page.locator(".game-list a").first.click()
    await page.wait_for_selector(".rostrum")
    await inspector.check(page)
    assert not inspector.faults, "\n".join(inspector.faults)


async def test_every_page_passes_axe_with_a_quiet_console_and_no_sideways_scrolling(site, fake, open_page):
    fake.brain = Knowing(ANSWERS)
    site.env.update(fake.env, JEVARENA_REVIEW_NODES="100")
    [admin] = crowd(site, 1)
    site.python(FILL)
    site.start()
    inspector = Inspector()
    page = await inspector.listen(await open_page(reduced_motion="reduce"))
    for path in ("/accounts/login/", "/accounts/signup/", "/accounts/reset/"):
        await page.goto(path)
        await inspector.check(page)
    await sign_in(page, site, admin)

    fake.latency = STUMPED
    await start(page, "Relaxed", button="Play with friends")
    await phase(page, "lobby")
    await inspector.check(page)
    await page.click("#start")
    await page.locator("#board button:enabled").first.click()
    await answer(page, "a wrong answer")
    await page.get_by_role("button", name="Appeal").click()
    await inspector.check(page)
    await phase(page, "picking")
    await inspector.check(page)
    page.on("dialog", lambda dialog: dialog.accept())
    await page.get_by_role("button", name="Leave").click()
    await page.wait_for_url(lambda url: "/rooms/" not in url)
    fake.latency = 0

    await page.goto("/quiz/")
    await page.get_by_role("checkbox", name="GPT-5.4 nano").check()
    await page.fill("[name=count]", "2")
    await page.get_by_role("button", name="Start the comparison").click()
    await page.goto("/chess/matches/1/again/")
    await page.get_by_role("button", name="Get the quote").click()
    await page.wait_for_selector("text=The quote")
    await inspector.check(page)
    await page.goto("/chess/games/1/")
    await page.get_by_role("button", name="Call Inspector").click()
    await page.wait_for_selector("#calls h2")
    await inspector.check(page)

    await page.goto("/admin/judge/appeal/calibration/")
    await page.set_input_files(
        "[type=file]", {"name": "cases.jsonl", "mimeType": "text/plain", "buffer": CASE}
    )
    await page.get_by_role("button", name="Score the judge").click()
    await page.wait_for_selector(".reliability")
    await inspector.check(page)

    await inspector.crawl(page, "/", "/chess/matches/1/", "/chess/games/1/calls/9/", "/chess/leaderboard/")
    assert not inspector.faults, "\n".join(inspector.faults)
    deepest = {
        "jevpardy:replay",
        "arena:suite_run",
        "quiz:comparison",
        "admin:judge_appeal_change",
        "profile",
    }
    assert deepest <= inspector.views


async def test_the_arenas_and_the_admins_passing_states_pass_too(site, fake, open_page):
    site.env.update(fake.env, JEVARENA_REVIEW_NODES="100")
    [admin] = crowd(site, 1)
    site.python("User.objects.update(is_staff=True, is_superuser=True)")
    site.start()
    inspector = Inspector()
    page = await inspector.listen(await open_page(reduced_motion="reduce"))
    await sign_in(page, site, admin)

    async def check_after(button, selector):
        await page.get_by_role("button", name=button, exact=True).click()
        await page.wait_for_selector(selector)
        await inspector.check(page)

    for path in ("/chess/", "/chess/leaderboard/", "/chess/history/?player=jev", "/admin/judge/appeal/"):
        await page.goto(path)
        await inspector.check(page)

    game = site.python(
        "from arena.organising.matches import start_game; user = User.objects.get(); "
        "jev = Player.objects.get(slug='jev'); "
        f"print(start_game(jev, user.player, user, start='fen', start_fen='{PROMOTION_FEN}').pk)"
    )
    fake.always("no_credit")
    await page.goto(f"/chess/games/{game}/")
    await page.wait_for_selector(".movable")
    await square(page, "a2").click()
    await inspector.check(page)
    await square(page, "a1").click()
    await inspector.check(page)
    await check_after("black rook", "text=Nobody loses by a pause")
    await check_after("Resign", "dialog[open]")
    await check_after("Yes, resign", ".evaluation, .review p")

    await page.goto("/chess/matches/new/")
    await page.get_by_role("checkbox", name="GPT-5.4 nano").uncheck()
    await check_after("Get the quote", ".errorlist")
    for opponent in ("Random", "Greedy"):
        await page.get_by_role("checkbox", name=opponent).check()
    await page.get_by_label("Games", exact=True).fill("2")
    await page.get_by_label("Move limit").fill("2")
    await page.get_by_role("button", name="Get the quote").click()
    await check_after("Start the match", "text=Skip the preflight")
    fake.heal()
    await check_after("Resume", "text=Set up another like it")

    fake.always("illegal")
    forfeit = site.run(
        "match", "gpt-5.4-nano", "random", "--games=1", "--forfeit", "--no-preflight", "--json"
    )
    await page.goto(f"/chess/games/{json.loads(forfeit.stdout)['games'][0]['id']}/")
    await check_after("See the invalid replies", "#calls >> text=Rejected")

    await page.goto("/admin/players/player/add/")
    await expect(page.get_by_label("Key variable")).to_be_hidden()
    await page.select_option("[name=vendor]", "openai-compatible")
    await expect(page.get_by_label("Key variable")).to_be_visible()
    await check_after("Save", ".errornote")

    await page.goto("/admin/bank/clue/add/")
    await expect(page.locator(".select2-selection")).to_be_focused()
    await page.keyboard.press("Enter")
    await page.keyboard.type("Shall we")
    await expect(page.locator(".select2-results li")).to_have_text(["Shall We Dance?"])
    await inspector.check(page)

    await page.goto("/admin/bank/clue/import/")
    for file, outcome in (({**sheet(), "buffer": b"clue\nHoots"}, ".errornote"), (sheet(), ".figures")):
        await page.set_input_files("#file", file)
        await page.wait_for_selector(outcome)
        await inspector.check(page)
    await check_after("Import these clues", "text=Review the flagged clues")
    await page.get_by_role("link", name="Review the flagged clues").click()
    await check_after("Run the audit", ".messagelist")
    await page.get_by_role("link", name=FLAGGED).click()
    await page.fill("#id_answer", "")
    await check_after("Save", ".errornote")
    assert not inspector.faults, "\n".join(inspector.faults)
