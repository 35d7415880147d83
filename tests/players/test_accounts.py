import json
import re

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from live.setup import hourly
from players.accounts.signals import collecting_data
from players.models import Call, Player, User

PASSWORD, NEW_PASSWORD = "plum-anchor-violin", "fig-harbour-cello"


def sign_up(name, client=None, path="/accounts/signup/", **headers):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return (client or Client()).post(path, form, headers=headers)


def sign_in(name, password=PASSWORD, **headers):
    return Client().post("/accounts/login/", {"username": name, "password": password}, headers=headers)


@pytest.fixture
def carol(roster, client):
    """Signed up, and so signed in, on `client`."""
    sign_up("Carol", client)
    return User.objects.get(username="Carol")


@pytest.mark.parametrize("name", ["Jevon", "claude_monet", "José", "李雷", "Даша", "jev.fan", "DJ-龍", "al"])
def test_ordinary_names_are_welcome(carol, name):
    assert sign_up(name).status_code == 302
    assert Player.objects.get(user__username=name).name == name


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        (
            ["jev", "Jev_2", "Јеѵ", "ＪＥＶ", "GPT-7", "the-real-jev", "C1aude.0pus", "local_LLM", "Greedy"],
            "a model",
        ),
        (["carol", "CaroI", "car0l", "Cárol", "c.a.r.o.l", "Саrol", "Carol\u3164"], "is taken"),
        (["Admin", "former_player", "Hidden-player-7", "you"], "The site uses"),
        (["a b", "<b>x</b>", "me@example.org", "...", "x\u202ey"], "letters or digits"),
        (["Ꭻev"], "one alphabet"),
        (["x" * 31], "at most 30"),
    ],
)
def test_a_name_cannot_pass_for_a_model_or_another_person(carol, names, reason):
    for name in names:
        assert reason in sign_up(name).text, name
    assert User.objects.count() == 1


def test_sign_up_returns_only_to_this_site(db):
    assert sign_up("dan", path="/accounts/signup/?next=/chess/").url == "/chess/"
    assert sign_up("eve", path="/accounts/signup/?next=https://example.org/").url == "/"


def test_signing_in_ignores_the_names_case(carol):
    assert sign_in("cAROL").status_code == 302
    assert "do not match" in sign_in("Carol", "wrong").text


@pytest.mark.parametrize(
    ("proxies", "same", "other"),
    [
        (1, "10.9.9.{}, 203.0.113.7", "203.0.113.8"),
        (2, "10.9.9.{0}, 203.0.113.7, 10.0.0.{0}", "203.0.113.8, 10.0.0.1"),
        (1, "2001:db8::{}", "2001:db8:0:1::1"),
        (0, "203.0.113.{}", None),
    ],
)
def test_throttles_go_by_the_address_that_our_own_proxy_saw(carol, settings, proxies, same, other):
    settings.PROXIES, settings.SIGNUPS_PER_HOUR = proxies, 2
    assert [sign_up(f"dan{n}", x_forwarded_for=same.format(n)).status_code for n in (2, 3, 4)][-1] == 429
    for n in range(10):
        sign_in(f"guess{n}" * 99, "wrong", x_forwarded_for=same.format(n))
    locked_out = sign_in("Carol", x_forwarded_for=same.format(77))
    assert (locked_out.status_code, "Wait 15 minutes" in locked_out.text) == (429, True)
    if other:
        assert sign_in("Carol", x_forwarded_for=other).status_code == 302
        assert sign_up("eve", x_forwarded_for=other).status_code == 302


def test_the_player_follows_a_new_name(client, carol, alice):
    assert "is taken" in client.post("/accounts/", {"username": "Alice"}).text
    client.post("/accounts/", {"username": "Caroline"})
    assert Player.objects.get(user=carol).name == "Caroline"
    assert "is taken" in sign_up("carollne").text


def test_changing_the_password_signs_other_devices_out(client, carol):
    other = sign_in("Carol").client
    form = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    assert "not your password" in client.post("/accounts/password/", {**form, "old_password": "no"}).text
    client.post("/accounts/password/", {**form, "old_password": PASSWORD})
    assert (client.get("/accounts/").status_code, other.get("/accounts/").status_code) == (200, 302)
    assert sign_in("Carol", NEW_PASSWORD).status_code == 302


def test_a_browser_left_signed_in_gives_few_guesses(client, carol):
    for _ in range(10):
        client.post("/accounts/delete/", {"password": "guess"})
    assert "Too many tries" in client.post("/accounts/delete/", {"password": PASSWORD}).text


def test_a_password_is_reset_by_a_link_that_works_once(client, carol, settings, mailoutbox):
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://arena.example.org"
    profile = {"username": "Carol", "email": "carol@example.org"}
    assert "not your password" in client.post("/accounts/", profile).text
    client.post("/accounts/", {**profile, "password": PASSWORD})
    visitor = Client()
    for email in ("nobody@example.org", "CAROL@example.org"):
        assert "a link is on its way" in visitor.post("/accounts/reset/", {"email": email}, follow=True).text
    [mail] = mailoutbox
    link = re.search(r"https://arena\.example\.org(\S+)", mail.body)[1]
    visitor.post(visitor.get(link).url, {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD})
    assert sign_in("Carol", NEW_PASSWORD).status_code == 302
    assert "has expired" in Client().get(link).text
    statuses = [visitor.post("/accounts/reset/", {"email": profile["email"]}).status_code for _ in range(3)]
    assert statuses == [302, 302, 429]


def test_without_mail_no_email_is_asked_for_or_promised(client, db, mailoutbox):
    User.objects.create_user("dan", "dan@example.org", PASSWORD)
    assert 'name="email"' not in client.get("/accounts/signup/").text
    assert "sends no mail" in client.post("/accounts/reset/", {"email": "dan@example.org"}).text
    assert not mailoutbox


def test_the_download_has_each_games_data_and_no_password(client, carol):
    def receiver(user, **_):
        return {"darts": [user.username]}

    collecting_data.connect(receiver)
    text = client.get("/accounts/download/").getvalue().decode()
    collecting_data.disconnect(receiver)
    assert json.loads(text)["darts"] == [json.loads(text)["account"]["name"]] == ["Carol"]
    assert carol.password not in text


def test_deleting_an_account_leaves_a_nameless_player_and_the_costs(client, carol):
    player = carol.player
    Call.objects.create(player=Player.objects.get(slug="jev"), sponsor=carol, charged_nanos=5)
    assert "not your password" in client.post("/accounts/delete/", {"password": "no"}).text
    client.post("/accounts/delete/", {"password": PASSWORD})
    player.refresh_from_db()
    assert (player.name, player.user, User.objects.count()) == ("Former player", None, 0)
    assert Call.objects.get().charged_nanos == 5
    sign_up("Carol")
    assert User.objects.get().player != player


def test_expired_sessions_clear_themselves(client, carol):
    Session.objects.create(session_key="old", expire_date=timezone.now())
    hourly.send(None)
    assert Session.objects.get().session_key == client.session.session_key


def test_the_only_admin_cannot_leave(admin_client):
    assert "only admin" in admin_client.post("/accounts/delete/", {"password": "password"}).text


@pytest.mark.parametrize("path", ["", "password/", "download/", "delete/"])
def test_visitors_are_sent_to_sign_in(client, db, path):
    assert client.get(f"/accounts/{path}").url.startswith("/accounts/login/")
