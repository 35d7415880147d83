"""What holds on the pages of both games: filters, failed requests and an answer that outlives a refresh."""

import asyncio

from playwright.async_api import expect

from tests.browser.test_jevpardy import phase, start


async def test_filters_keep_the_address_and_say_when_the_server_does_not_answer(site, open_page):
    site.start()
    page = await open_page()
    await page.goto("/jevpardy/games/")
    await page.select_option("[name=rules]", "rebounds")
    await page.wait_for_url("**/games/?rules=rebounds&span=all")
    await expect(page.locator("#results")).to_contain_text("No games fit")
    await page.go_back()
    await expect(page.locator("#results")).to_contain_text("No games yet")
    await expect(page.locator("[name=rules]")).to_have_value("")

    await page.context.set_offline(True)
    await page.select_option("[name=rules]", "classic")
    await expect(page.get_by_role("alert")).to_contain_text("not answering")
    await page.context.set_offline(False)
    await page.select_option("[name=rules]", "daily")
    await expect(page.locator("#failure")).to_be_hidden()


async def test_a_half_typed_answer_outlives_a_refresh_and_an_ended_session_leads_to_signing_in(
    site, open_page
):
    site.start()
    page = await open_page("ann")
    await start(page, "Relaxed")
    await page.locator("#board button:enabled").first.click()
    await phase(page, "racing")
    await page.keyboard.press("Space")
    await phase(page, "answering")
    await page.keyboard.type("half an ans")
    await page.reload()
    await expect(page.get_by_label("Your answer")).to_have_value("half an ans")

    await page.context.clear_cookies(name="sessionid")
    page.on("dialog", lambda dialog: dialog.accept())
    await page.get_by_role("button", name="Leave").click()
    await page.wait_for_url("**/accounts/login/?next=%2Fjevpardy%2Frooms%2F*")


async def test_on_a_phone_the_clue_and_the_answer_stay_above_the_keyboard(site, open_page):
    site.start()
    page = await open_page("ann", viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True)
    await start(page, "Relaxed")
    await page.locator("#board button:enabled").first.tap()
    await phase(page, "racing")
    await expect(page.locator("#buzzer")).to_be_in_viewport(ratio=1)
    await page.tap("#buzzer")
    await phase(page, "answering")
    await expect(page.get_by_label("Your answer")).to_be_focused()
    await page.set_viewport_size({"width": 390, "height": 400})
    for part in (page.locator("#clue-text"), page.get_by_label("Your answer")):
        await expect(part).to_be_in_viewport(ratio=1)


async def tap(page, kind):
    """Takes the page's clock. Returns its lines, and an event that messages of this kind set."""
    lines, heard = [], asyncio.Event()

    def relay(socket):
        lines.append(server := socket.connect_to_server())
        server.on_message(lambda text: (socket.send(text), f'"{kind}"' in text and heard.set()))

    await page.route_web_socket("**/ws/**", relay)
    await page.clock.install()
    return lines, heard


async def test_a_line_that_goes_silent_is_replaced(site, open_page):
    site.start()
    page = await open_page("ann")
    lines, pinged = await tap(page, "ping")
    await start(page)
    await phase(page, "picking")
    await pinged.wait()
    lines[0].on_message(lambda text: None)
    async with asyncio.timeout(60):
        while len(lines) == 1:
            await page.clock.run_for(4000)
    await page.wait_for_selector('#stage[data-connection="live"]')
    await page.locator("#board button:enabled").first.click()
    await phase(page, "racing")


async def test_a_quiet_game_keeps_its_line_until_an_echo_is_lost(site, open_page):
    site.start()
    page = await open_page("ann")
    lines, echoed = await tap(page, "echo")
    await page.goto("/chess/?white=person-1&black=random")
    await page.get_by_role("button", name="Play", exact=True).click()
    async with asyncio.timeout(60):
        for _ in range(2):
            echoed.clear()
            while not echoed.is_set():
                await page.clock.run_for(1000)
                await asyncio.sleep(0.1)
        assert len(lines) == 1
        lines[0].on_message(lambda text: None)
        while len(lines) == 1:
            await page.clock.run_for(4000)
    await page.wait_for_selector('.game[data-status="playing"] .movable')
