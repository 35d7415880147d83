import shutil

import pytest
from playwright.async_api import async_playwright

PASSWORD = "plum-anchor-violin"


@pytest.fixture
async def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        pytest.skip("Chromium is not on PATH")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=path, args=["--disable-quic", "--disable-gpu"]
        )
        yield browser
        await browser.close()


@pytest.fixture
async def open_page(browser, site):
    """Opens a browser of its own on the started site, signed up under `name` if given."""
    errors = []

    async def open_page(name=None, **options):
        page = await (await browser.new_context(base_url=site.url, **options)).new_page()
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        if name:
            await page.goto("/accounts/signup/")
            await page.fill("[name=username]", name)
            for field in await page.locator("[type=password]").all():
                await field.fill(PASSWORD)
            await page.get_by_role("button", name="Create account").click()
            await page.wait_for_url(lambda url: "signup" not in url)
        return page

    yield open_page
    assert not errors
