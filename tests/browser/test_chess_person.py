"""A person at the board."""

from playwright.async_api import expect

from tests.browser.test_chess import moves_on, piece_on, press_play

PROMOTION_FEN = "8/8/8/4K3/8/8/p6p/7k b - - 0 1"


def square(page, name):
    return page.locator(f".squares [data-square={name}]")


async def own_turn(page, plies):
    await expect(moves_on(page)).to_have_count(plies)
    await expect(page.locator(".panel.thinking")).to_contain_text("Your move")


async def test_a_person_plays_a_bot_by_click_drag_and_keyboard_then_resigns(site, open_page):
    site.start()
    page, visitor = await open_page("ada"), await open_page()
    await press_play(page, "You (ada)", "Random")
    await visitor.goto(page.url)

    await expect(square(page, "e2")).to_contain_class("movable")
    await square(page, "e2").click()
    await expect(page.locator(".squares .target")).to_have_count(2)
    await square(page, "e5").click()
    await expect(page.locator(".squares .target")).to_have_count(0)
    await square(page, "e2").click()
    await square(page, "e3").click()
    await own_turn(page, 2)
    await page.keyboard.press("ArrowLeft")
    await expect(page.locator(".squares .movable")).to_have_count(0)
    await page.keyboard.press("End")

    await square(page, "g1").drag_to(square(page, "g4"))
    await expect(piece_on(page, "g1")).to_have_class("piece wn")
    await square(page, "g1").drag_to(square(page, "f3"))
    await own_turn(page, 4)

    await page.reload()
    await expect(square(page, "f1")).to_contain_class("movable")
    await square(page, "e2").focus()
    for key in ("ArrowLeft", "ArrowLeft", "Enter", "ArrowUp", "Enter"):
        await page.keyboard.press(key)
    await own_turn(page, 6)
    assert (await moves_on(page).all_inner_texts())[::2] == ["e3", "Nf3", "c3"]

    await page.get_by_role("button", name="Resign").click()
    await page.get_by_role("button", name="Yes, resign").click()
    for each in (page, visitor):
        await expect(each.locator(".verdict")).to_contain_text("Random won: resignation")
        await expect(each.locator(".movable, [data-do=resign]")).to_have_count(0)
    await expect(moves_on(visitor)).to_have_count(6)


async def test_black_underpromotes_by_touch_on_a_phone(site, open_page):
    site.start()
    page = await open_page("ada", viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    number = site.python(
        "from arena.organising.matches import start_game; ada = User.objects.get(); "
        "bot = Player.objects.get(slug='random'); "
        f"print(start_game(bot, ada.player, ada, start='fen', start_fen='{PROMOTION_FEN}').pk)"
    )
    await page.goto(f"/chess/games/{number}/")
    await expect(square(page, "a2")).to_contain_class("movable")
    a1, h8 = [await square(page, corner).bounding_box() for corner in ("a1", "h8")]
    assert a1["x"] > h8["x"]
    assert a1["y"] < h8["y"]

    for choice in ("Cancel", "black knight"):
        await square(page, "a2").tap()
        await square(page, "a1").tap()
        await page.get_by_role("dialog").get_by_role("button", name=choice).tap()

    await own_turn(page, 2)
    await expect(moves_on(page).first).to_have_text("a1=N")
    await expect(piece_on(page, "a1")).to_have_class("piece bn")
    assert await page.evaluate("document.documentElement.scrollWidth") == 390
