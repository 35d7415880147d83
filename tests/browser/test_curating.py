"""A new curator's first half hour, in Chromium against a real server."""

import re

from playwright.async_api import expect

from tests.browser.test_jevpardy import answer, phase, start
from tests.fakes import Knowing

ANSWERS = {
    "Cafés": ["espresso", "croissant", "barista", "Vienna", "crème brûlée"],
    "Spies": ["007", "1984", "mole", "cipher", "Mata Hari"],
    "Birds": ["kiwi", "owl", "swan", "albatross", "lyrebird"],
}
FLAGGED, MENDED = "The bird seen here cannot fly", "This flightless bird is New Zealand's emblem"


def sheet():
    """As a spreadsheet in Europe saves it, with a title, dollars and a clue that needs a picture."""
    rows = ["Friday quiz;;;", "", "Answer;Clue;CATEGORY;Value"]
    for category, answers in ANSWERS.items():
        for step, text in enumerate(answers, 1):
            clue = FLAGGED if text == "kiwi" else f"Riddle {step} about <b>{category}</b>"
            rows.append(f"{text};{clue};{category};${step * 200:,}")
    return {"name": "quiz.csv", "mimeType": "text/csv", "buffer": "\r\n".join(rows).encode("cp1252")}


async def test_a_curator_imports_a_sheet_mends_a_clue_and_sees_a_new_answer_honoured(fake, site, open_page):
    fake.brain = Knowing({})
    site.env.update(fake.env)
    site.start()
    page = await open_page("cleo")
    site.python("User.objects.update(is_staff=True); Group.objects.get(name='Curators').user_set.add(1)")

    def link(name):
        return page.get_by_role("link", name=name, exact=True).first

    def button(name):
        return page.get_by_role("button", name=name, exact=True).first

    await page.goto("/")
    await page.click("[popovertarget=account-menu]")
    await link("Admin").click()

    # With the starter clues retired, the next board can come only from the sheet.
    await link("Clues").click()
    await page.check("#action-toggle")
    await page.get_by_text(re.compile(r"Select all \d")).click()
    await page.select_option("[name=action]", label="Retire selected clues")
    await page.click("button[name=index]")
    await expect(page.locator(".messagelist")).to_contain_text("are now retired")

    await link("Import").click()
    await page.set_input_files("#file", {**sheet(), "buffer": b"category,clue,answer\nBirds,Hoots,\n"})
    await expect(page.get_by_role("alert")).to_contain_text("Row 2 has no answer")
    await page.set_input_files("#file", sheet())
    await expect(page.locator(".figures dd")).to_have_text(["15", "1", "0", "0"])
    await expect(page.locator("#outcome")).to_contain_text("Riddle 1 about <b>Cafés</b>")
    await button("Import these clues").click()
    await link("Review the flagged clues").click()
    await expect(page.locator("#result_list")).to_contain_text("Needs a picture")

    await link(FLAGGED).click()
    await page.fill("#id_text", MENDED)
    await page.get_by_label("Try a response").fill("tokoeka")
    await page.keyboard.press("Enter")
    await expect(page.locator("#ruling .badge")).to_have_text("Wrong")
    await page.fill("#id_alternatives-0-text", "tokoeka")
    await button("Judge it").click()
    await expect(page.locator("#ruling .badge")).to_have_text("Right")
    await button("Save and publish").click()
    await expect(page.get_by_text("Nothing needs a curator.")).to_be_visible()

    await start(page)
    await phase(page, "picking")
    await page.get_by_role("button", name=re.compile("Birds.* 100")).click()
    await expect(page.locator("#clue-text")).to_have_text(MENDED)
    await answer(page, "What is a tokoeka?")
    await phase(page, "reveal")
    await expect(page.locator('[data-kind="person"] .score')).to_have_text("100")

    # A clue's figures count a game once it has ended.
    page.on("dialog", lambda dialog: dialog.accept())
    room = page.url
    await button("Leave").click()
    await page.wait_for_url(lambda url: "/rooms/" not in url)
    await page.goto(room)
    await page.wait_for_url("**/games/**")
    await page.goto("/admin/bank/clue/?q=kiwi&status__exact=published")
    await expect(page.locator(".field-people")).to_have_text("1 of 1")
    async with page.expect_download() as download:
        await link("Export CSV").click()
    assert f'"{MENDED}","kiwi","tokoeka"' in (await (await download.value).path()).read_text("utf-8")
