"""From a match on the command line to its rating, its report and its review, in a real browser."""

import re

import pytest
from playwright.async_api import expect

from arena.bots import stockfish


@pytest.mark.skipif(not stockfish.path(), reason="Stockfish is not installed")
async def test_a_visitor_follows_a_rating_to_a_blunder(site, fake, open_page, tmp_path):
    site.env.update(fake.env, JEVARENA_REVIEW_NODES="500")
    site.run("match", "jev", "greedy", "--games", 2, "--max-moves", 12, "--seed", 1)
    site.start()
    page = await open_page(viewport={"width": 390, "height": 800})

    await page.goto("/chess/games/1/")
    await page.locator(".slips a").first.click(timeout=90_000)
    ply = await page.evaluate("location.hash")
    await expect(page.locator(".evaluation .current")).to_have_attribute("href", ply)
    await expect(page.locator(".insight .current")).to_contain_text("was best")
    await expect(page.locator(".moves [aria-current]")).to_have_attribute("data-grade", re.compile("."))
    await expect(page.locator(".gauge")).to_be_visible()

    await page.goto("/chess/leaderboard/")
    jev = page.locator(".ratings tr", has_text="Jev").first
    await expect(jev).to_contain_text("Provisional")
    assert await page.evaluate("document.documentElement.scrollWidth") == 390
    await page.select_option("[name=protocol]", "blind")
    await expect(jev).to_have_count(0)
    await expect(page.locator("#results")).to_contain_text("No model has played on these terms")
    await expect(page).to_have_title("Chess leaderboard, blind protocol · Jev Arena")
    assert "protocol=blind" in page.url
    await page.go_back()
    await jev.locator("a[href*=counted]").first.click()
    await expect(page.locator("#results tbody tr")).to_have_count(2)

    await page.goto("/chess/matches/1/")
    sentence = await page.locator("blockquote").inner_text()
    async with page.expect_download() as download:
        await page.get_by_role("link", name="JSON bundle").click()
    await (await download.value).save_as(tmp_path / "bundle.json")
    assert site.run("recompute", tmp_path / "bundle.json").stdout.splitlines()[-1] == sentence
