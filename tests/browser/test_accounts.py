"""The account pages and the admin in a real browser, which also reports any breach of the CSP."""

from playwright.async_api import expect

from tests.browser.conftest import PASSWORD


async def test_an_admin_adds_a_model_and_a_player_leaves(site, fake, open_page):
    site.env.update(fake.env)
    site.start()
    admin = await open_page()
    await admin.goto(site.wait_for_log(r"one-time link: (\S+)")[1])
    for label, text in {"Name": "admin", "Password": PASSWORD, "Password again": PASSWORD}.items():
        await admin.get_by_label(label, exact=True).fill(text)
    await admin.get_by_role("button", name="Create account").click()
    await admin.wait_for_url("**/admin/")

    await admin.goto("/admin/players/player/add/")
    await admin.select_option("[name=vendor]", "openai-compatible")
    fields = {"name": "Mine", "slug": "mine", "model": "m", "base_url": f"{fake.url}/custom/v1"}
    for name, text in {**fields, "input_price": "1", "output_price": "2"}.items():
        await admin.fill(f"input[name={name}]", text)
    await admin.click("[name=_save]")
    await admin.check("#action-toggle")
    await admin.select_option("[name=action]", "test_connection")
    await admin.click("[name=index]")
    await expect(admin.get_by_text("Mine answered")).to_be_visible(timeout=60_000)
    for path in ("call/", "call/1/change/", "user/", "user/1/change/", "user/1/password/", "user/add/"):
        assert (await admin.goto(f"/admin/players/{path}")).ok
    await admin.goto("/spending/")
    await expect(admin.get_by_role("rowheader", name="Mine")).to_be_visible()

    player = await open_page("dana")
    await player.get_by_role("button", name="dana").click()
    await player.get_by_role("link", name="Your account").click()
    async with player.expect_download():
        await player.get_by_role("link", name="Download").click()
    await player.get_by_role("link", name="Delete account").click()
    await player.get_by_label("Your password").fill(PASSWORD)
    await player.get_by_role("button", name="Delete my account").click()
    await expect(player.get_by_text("Your account is deleted.")).to_be_visible()
