"""Watching chess in a real browser, against a real server."""

import json
import re
import signal

import pytest
from playwright.async_api import expect

from tests.fakes import Brain

expect.set_options(timeout=30_000)

MARKUP = "<img src=x onerror=alert(1)>"
FOOLS_MATE = ("f2f3", "g2g4", "e7e5", "d8h4")


class Scripted(Brain):
    """Both sides play these moves, as far as they are legal. An LLM gives markup as its reason."""

    def __init__(self, *moves):
        self.moves = moves

    def weigh(self, state, question, rng):
        weights = super().weigh(state, question, rng)
        return weights | {self._next_of(weights): 4 * sum(weights.values())}

    def write(self, system, prompt, schema, rng):
        return json.dumps({"reason": MARKUP, "move": self._next_of(schema["properties"]["move"]["enum"])})

    def _next_of(self, offered):
        return next(move for move in self.moves if move in offered)


@pytest.fixture
def hosted(site, fake):
    site.env.update(fake.env)
    return site.start()


async def press_play(page, white, black):
    await page.goto("/chess/")
    await page.get_by_label("White").select_option(label=white)
    await page.get_by_label("Black").select_option(label=black)
    await page.get_by_role("button", name="Play").click()
    await page.wait_for_url("**/chess/games/*/")


def moves_on(page):
    return page.locator(".moves button b")


def piece_on(page, square):
    return page.locator(f"chess-board .piece[data-square={square}]")


async def test_a_game_is_watched_to_its_end_through_a_refresh_and_a_crash(site, open_page):
    site.start()
    page = await open_page("ada")
    # A lone game is paced for watching, so this one gets a shorter move limit than the lobby gives.
    number = site.python(
        "from arena.organising.matches import start_game; bot = lambda slug: Player.objects.get(slug=slug); "
        "print(start_game(bot('greedy'), bot('random'), User.objects.get(), seed=1, max_moves=6).pk)"
    )
    await page.goto("/chess/")
    await page.locator(".tile").click()
    await expect(page.locator(".panel.thinking")).to_have_count(1)
    await expect(moves_on(page).nth(1)).to_be_visible()

    await page.reload()
    await expect(moves_on(page).nth(2)).to_be_visible()
    site.stop(signal.SIGKILL)
    await expect(page.get_by_role("alert")).to_contain_text("connection is down")
    await expect(page.locator(".panel.waiting")).to_contain_text("Not connected")
    site.start()

    await expect(page.locator(".verdict")).to_contain_text("Draw: move limit", timeout=60_000)
    await expect(page.get_by_role("alert")).to_be_hidden()
    stored = site.python(f"print(*Game.objects.get(pk={number}).moves.all())").split()
    assert await moves_on(page).all_inner_texts() == stored
    await page.set_viewport_size({"width": 390, "height": 1600})
    await expect(moves_on(page).last).to_be_in_viewport()
    await expect(page.locator(".panel.thinking")).to_have_count(0)


async def test_jev_plays_gpt_and_a_visitor_replays_and_inspects_it(hosted, fake, open_page):
    fake.brain = Scripted(*FOOLS_MATE)
    fake.script("illegal", model="gpt-5.4-nano")
    player = await open_page("ada")
    await press_play(player, "Jev", "GPT-5.4 nano")
    await expect(moves_on(player).first).to_have_text("f3")
    await player.reload()
    await expect(player.locator(".verdict")).to_contain_text("GPT-5.4 nano won: checkmate")

    page = await open_page()
    await page.goto(player.url)
    insight = page.locator(".insight .current")
    await expect(moves_on(page)).to_have_text(["f3", "e5", "g4", "Qh4#"])
    await expect(page.locator(".mark.check")).to_have_attribute("data-square", "e1")
    await expect(insight.locator("blockquote")).to_have_text(MARKUP)
    await expect(page.locator("[data-colour=black] [data-total]")).to_contain_text("$0.00")
    await expect(page.locator("[data-colour=black] .doing")).to_have_text("1 invalid reply")

    await page.keyboard.press("ArrowLeft")
    await expect(piece_on(page, "d8")).to_have_class("piece bq")
    await expect(insight).to_contain_text("Our summary of its numbers")
    await expect(insight.locator(".bars .played")).to_contain_text("g2–g4")
    await expect(page.locator(".arrows .played")).to_have_count(1)
    await expect(page.locator(".points")).to_have_text(["1", "0"])
    await expect(page.locator(".moves [tabindex='0'] b")).to_have_text(["g4"])
    await page.get_by_role("button", name="FEN").click()
    await expect(page.locator("#fen")).to_have_value(re.compile("^rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/"))
    await page.keyboard.press("Escape")
    await page.keyboard.press("a")
    await expect(page.locator(".arrows path")).to_have_count(0)

    await page.get_by_role("button", name="e5 retried").click()
    await page.wait_for_url("**/#2")
    await page.reload()
    await expect(insight).to_contain_text("Rejected (illegal)")
    await page.get_by_role("button", name="Call Inspector").click()
    await expect(page.locator(".attempt")).to_have_count(2)
    sent = next(seen.body for seen in fake.requests if seen.model == "gpt-5.4-nano")
    assert json.loads(await page.locator(".exact").first.text_content()) == sent
    await page.keyboard.press("ArrowLeft")
    await expect(page.locator(".attempt h3")).to_contain_text(["Attempt 1 of 1: Jev"])
    await expect(page.locator("main img")).to_have_count(0)


async def test_a_failing_provider_pauses_the_game_until_it_is_resumed(site, fake, open_page):
    fake.brain = Scripted(*FOOLS_MATE)
    site.env.update(fake.env, JEVARENA_CALL_TIMEOUT="1")
    site.start()
    fake.script("hang", None, "no_credit")
    page = await open_page("ada")
    await press_play(page, "Jev", "GPT-5.4 nano")

    await expect(page.locator("#standing")).to_contain_text("Nobody loses by a pause")
    await expect(page.locator("[data-colour=white] [data-last]")).to_contain_text("unknown")
    await expect(page.locator("[data-colour=white] [data-total]")).to_contain_text("≥ $")
    await page.keyboard.press("i")
    await expect(page.locator(".attempt")).to_contain_text("Lasting failure")
    await page.keyboard.press("Escape")

    await page.get_by_role("button", name="Resume").click()
    await expect(page.locator(".verdict")).to_contain_text("checkmate")


async def test_a_wait_for_the_local_model_is_not_shown_as_thinking(site, open_page):
    site.start()
    page = await open_page("ada")
    number = site.python(
        "from tests.arena.stored import *; local, bot = entry('local-llm'), entry('random'); "
        "print(store_game(match_of(local, bot), local, bot, '*', status='playing').pk)"
    )
    sockets = []

    def tap(socket):
        socket.connect_to_server()
        sockets.append(socket)

    await page.route_web_socket("**/ws/chess/**", tap)
    await page.goto(f"/chess/games/{number}/")
    panel = page.locator(".panel[data-colour=white]")
    await expect(page.locator("[data-local-model]")).to_be_visible()
    await expect(panel).to_contain_text("Waiting for the local model")

    await page.evaluate("document.querySelector('[data-local-model]').remove()")
    for waiting, words in ((False, "Thinking"), (True, "Waiting for the local model")):
        sockets[0].send(json.dumps({"type": "queued", "waiting": waiting, "step": 0}))
        await expect(panel).to_contain_text(words)


async def test_a_match_goes_from_form_to_live_boards_to_report_and_into_history(hosted, fake, open_page):
    fake.latency = 0.3
    page = await open_page("ada")
    hosted.python("User.objects.update(is_superuser=True)")
    await page.goto("/chess/matches/new/")
    await page.get_by_label("Games", exact=True).fill("30")
    await page.get_by_label("Move limit").fill("5")
    await page.get_by_role("button", name="Get the quote").click()
    await page.get_by_role("button", name="Start the match").click()

    await expect(page.locator(".tile").first).to_contain_text("Move 3")
    await page.get_by_role("button", name="Pause").click()
    await expect(page.get_by_role("status")).to_contain_text("Paused by hand")
    fake.latency = 0
    await page.get_by_role("button", name="Resume").click()
    await expect(page.locator(".gauges")).to_contain_text("30 of 30 games finished")
    await expect(page.get_by_role("link", name="Set up another like it")).to_be_visible()
    await expect(page.locator("main")).to_contain_text("too close to call")

    rows = page.locator("#results tbody tr")
    await page.goto("/chess/history/")
    await page.get_by_label("Player").select_option("jev")
    await page.wait_for_url("**/history/?player=jev")
    await expect(page).to_have_title("Chess games of Jev · Jev Arena")
    await page.get_by_role("link", name="Older").click()
    await expect(rows).to_have_count(5)
    await page.go_back()
    await expect(rows).to_have_count(25)
    await expect(page.get_by_label("Player")).to_have_value("jev")
    await page.go_back()
    await expect(page.get_by_label("Player")).to_have_value("")

    await page.context.set_offline(True)
    await page.get_by_label("Outcome").select_option("won")
    await expect(page.get_by_role("alert")).to_contain_text("not answering")
    await page.context.set_offline(False)
    await page.get_by_label("Outcome").select_option("drawn")
    await expect(page.get_by_role("alert")).to_be_hidden()
