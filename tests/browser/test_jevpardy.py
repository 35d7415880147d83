"""Whole games in Chromium, against a real server."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.fakes import Knowing
from tests.jevpardy.table import ANSWERS

expect.set_options(timeout=60_000)
# Seconds that keep the AIs out of a race, however slow the machine that runs the browsers.
STUMPED = 9
SMALL_BANK = "from tests.jevpardy.table import add_clues; Clue.objects.all().delete(); add_clues()"


@pytest.fixture
def small_bank(site):
    site.python(SMALL_BANK)


async def start(page, *options, button="Play"):
    await page.goto("/jevpardy/")
    for option in options:
        await page.get_by_role("radio", name=re.compile(f"^{option}")).check()
    await page.get_by_role("button", name=button, exact=True).click()


async def phase(page, name):
    await page.wait_for_selector(f'#stage[data-phase="{name}"]', timeout=60_000)


async def answer(page, response=None):
    await phase(page, "racing")
    await page.keyboard.press("Space")
    await page.wait_for_selector('[data-controls="answer"]')
    await page.keyboard.type(response or ANSWERS[await page.inner_text("#clue-text")])
    await page.keyboard.press("Enter")


async def final_scores(page):
    await page.wait_for_url("**/games/**")
    await expect(page.locator(".recap")).to_have_count(15)
    game = await (await page.request.get(page.url.rstrip("/") + ".json")).json()
    for seat in game["seats"]:
        attempts = [one for clue in game["clues"] for one in clue["attempts"] if one["slug"] == seat["slug"]]
        assert seat["score"] == sum(one["points"] for one in attempts)
    return {seat["name"]: seat for seat in game["seats"]}


async def test_a_keyless_site_plays_a_whole_game_against_the_local_models(local_model, site, open_page):
    site.start()
    page = await open_page("ann")
    await start(page, "True speed")
    await expect(page.get_by_text("not Jev or GPT")).to_be_visible()
    for _ in range(15):
        await page.locator("#board button:enabled").first.click()
        await phase(page, "reveal")
        await expect(page.locator("#clue-answer")).not_to_be_empty()
        await page.click("#next")
    machines = [seat for seat in (await final_scores(page)).values() if seat["slug"].startswith("local-")]
    assert [seat["model"].startswith("SmolLM2") for seat in machines] == [True, True]
    assert sum(seat["right"] + seat["wrong"] for seat in machines) == 15
    assert sum(seat["right"] for seat in machines) >= 3


async def test_a_classic_game_by_keyboard_against_the_hosted_models(small_bank, fake, site, open_page):
    fake.brain = Knowing(ANSWERS)
    site.env.update(fake.env)
    site.start()
    page = await open_page("ann")
    await page.get_by_role("button", name="Play Jevpardy").click()
    await phase(page, "picking")
    await page.keyboard.press("m")
    await expect(page.locator("#mute")).to_have_text("Sound off")
    for number in range(15):
        await phase(page, "picking")
        fake.latency = STUMPED if number else 0
        await page.keyboard.press("Enter")
        if number == 0:
            await expect(page.locator('[data-kind="speller"] .said')).to_contain_text("what")
        else:
            await answer(page, "<b>bold</b>" if number == 1 else None)
        await phase(page, "reveal")
        if number == 1:
            await expect(page.locator("#recap q").first).to_have_text("<b>bold</b>")
            await page.get_by_role("button", name="Appeal").click()
            await expect(page.locator("#recap")).to_contain_text("Appeal: open")
        await page.click("#next")
    seats = await final_scores(page)
    assert seats["ann"]["score"] == 4500 - 100 - 2 * 200
    assert seats["Jev"]["score"] + seats["GPT-5.4 nano"]["score"] == 100

    site.stop()
    site.start()
    visitor = await open_page()
    for address in ("/jevpardy/games/", "/jevpardy/leaderboard/"):
        await visitor.goto(address)
        await expect(visitor.locator("main")).to_contain_text("4,000")


async def test_two_browsers_and_two_ais_finish_rebounds_through_a_refresh_and_a_drop(
    small_bank, fake, site, open_page
):
    fake.brain = Knowing(ANSWERS)
    site.env.update(fake.env)
    site.start()
    ann, ben = await open_page("ann"), await open_page("ben", viewport={"width": 390, "height": 760})
    sockets = []

    def relay(socket):
        socket.connect_to_server()
        sockets.append(socket)

    await ben.route_web_socket("**/ws/**", relay)
    await start(ann, "Rebounds", button="Play with friends")
    await ben.goto(await ann.input_value("#invite"))
    await ben.get_by_role("button", name="Take a seat").click()
    await expect(ann.locator(".podium")).to_have_count(4)
    await ann.click("#start")

    for number in range(15):
        fake.latency = 0 if number == 14 else STUMPED
        await (ben if number else ann).locator("#board button:enabled").first.click()
        if number == 1:
            await ann.reload()
        if number == 2:
            await sockets[-1].close()
        if number < 3:
            await answer(ann, "a wrong answer")
            await phase(ben, "rebound")
        if number < 14:
            await answer(ben)
        await asyncio.gather(ann.click("#next"), ben.click("#next"))

    assert len(sockets) >= 3
    seats = await final_scores(ben)
    assert (seats["ann"]["score"], seats["ben"]["score"]) == (-600, 4000)
    assert seats["Jev"]["score"] + seats["GPT-5.4 nano"]["score"] == 500
