import re

import pytest
from django.contrib.auth.models import Group, Permission
from django.test import Client
from django.utils import timezone

from jevpardy.bank.seeding import seed_curators
from live.models import Job
from players.accounts.people import seed_groups
from players.models import Call, Player, User
from tests.fakes import Saying

ROSTER, PEOPLE = "/admin/players/player/", "/admin/players/user/"
OWN = {
    "name": "Mine",
    "slug": "mine",
    "vendor": "openai-compatible",
    "model": "m",
    "enabled": "on",
    "base_url": "http://127.0.0.1:9/v1",
    "reasoning_room": 0,
    "max_options": 255,
}


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def act(client, page, action, *rows):
    return client.post(page, {"action": action, "_selected_action": [row.pk for row in rows]}, follow=True)


@pytest.fixture
def moderator(db):
    seed_groups()
    user = User.objects.create_user("moderator", is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    return user


def test_a_compatible_address_is_added_priced_and_tested(transactional_db, admin_client, fake, monkeypatch):
    monkeypatch.setenv("MINE_API_KEY", "sk-mine-123456")
    form = {**OWN, "base_url": f"{fake.url}/custom/v1", "key_variable": "MINE_API_KEY"}
    assert "no known price" in admin_client.post(f"{ROSTER}add/", form, follow=True).text
    mine = Player.objects.get(slug="mine")
    admin_client.post(f"{ROSTER}{mine.pk}/change/", {**form, "input_price": 1, "output_price": 2})
    assert "Mine answered" in act(admin_client, ROSTER, "test_connection", mine).text
    assert fake.requests[0].headers["Authorization"] == "Bearer sk-mine-123456"
    fake.brain = Saying("Blue")
    assert "ignores a JSON schema" in act(admin_client, ROSTER, "test_connection", mine).text
    fake.script("bad_key")
    assert "provided: [key]" in act(admin_client, ROSTER, "test_connection", mine).text


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"key_variable": "OPENAI_API_KEY"}, "goes only to the address configured for OpenAI"),
        ({"key_variable": "DATABASE_URL"}, "must end in _API_KEY"),
        ({"key_variable": "JEVARENA_SECRET_KEY"}, "must end in _API_KEY"),
        ({"key_variable": "sk-pasted-key"}, "not the key"),
        ({"vendor": "openai"}, "come from the environment"),
        ({"vendor": "local"}, "valid choice"),
        ({"base_url": "https://me:secret@example.org/v1"}, "no password or query"),
        ({"base_url": "file:///tmp/x"}, "no password or query"),
        ({"base_url": ""}, "needs an address"),
        ({"input_price": 1}, "output price too"),
        ({"input_price": -1, "output_price": 1}, "greater than or equal to 0"),
        ({"slug": "person-9"}, "kept for people"),
    ],
)
def test_a_bad_entry_is_refused_with_the_reason(admin_client, change, reason):
    assert reason in admin_client.post(f"{ROSTER}add/", {**OWN, **change}).text
    assert not Player.objects.machines().exists()


def test_a_row_written_past_the_admin_still_gets_no_vendors_key(fake):
    player = Player(
        vendor="openai-compatible", base_url=f"{fake.url}/custom/v1", key_variable="OPENAI_API_KEY"
    )
    assert (player.api_key, "goes only to" in player.unavailable_reason) == ("", True)
    player.vendor = "openai"
    assert player.address == fake.env["OPENAI_BASE_URL"]


def test_only_a_superuser_sets_an_address(curator):
    curator.user_permissions.set(Permission.objects.filter(content_type__model="player"))
    client = signed_in(curator)
    assert "only a superuser" in client.post(f"{ROSTER}add/", OWN).text
    mine = Player.objects.create(slug="mine", vendor=OWN["vendor"], base_url="http://127.0.0.1:8/v1")
    client.post(f"{ROSTER}{mine.pk}/change/", {**OWN, "key_variable": "OTHER_API_KEY"})
    mine.refresh_from_db()
    assert (mine.name, mine.base_url, mine.key_variable) == ("Mine", "http://127.0.0.1:8/v1", "")


def test_a_new_effort_forgets_the_fallback(admin_client):
    mine = Player.objects.create(slug="mine", vendor=OWN["vendor"], effort="max", fallback_effort="high")
    admin_client.post(f"{ROSTER}{mine.pk}/change/", {**OWN, "effort": "low"})
    assert Player.objects.get(pk=mine.pk).settings_in_force == {"effort": "low"}


def test_the_ledger_is_read_only_and_for_superusers_alone(roster, admin_client, curator):
    call = Call.objects.create(
        player=Player.objects.get(slug="jev"), request="<b>Paris</b>", charged_nanos=5000
    )
    page = f"/admin/players/call/{call.pk}/change/"
    assert "&lt;b&gt;Paris" in admin_client.get(page).text
    assert "at most $0.0000050" in admin_client.get("/admin/players/call/?model=jev").text
    assert admin_client.post(page).status_code == 403
    curator.user_permissions.set(Permission.objects.all())
    assert signed_in(curator).get(page).status_code == 403


def test_a_moderator_bans_and_hides(moderator, alice):
    theirs, client = signed_in(alice), signed_in(moderator)
    act(client, PEOPLE, "hide_name", alice)
    theirs.post("/accounts/", {"username": "alicia"})
    assert Player.objects.get(user=alice).name == f"Hidden player {alice.pk}"
    act(client, PEOPLE, "ban", alice)
    assert theirs.get("/accounts/").status_code == 302
    act(client, PEOPLE, "lift_ban", alice)
    act(client, PEOPLE, "show_name", alice)
    assert Player.objects.filter(user=alice, name="alicia", enabled=True).exists()


def test_a_moderator_gains_no_power(moderator, alice, admin_user):
    client = signed_in(moderator)
    act(client, PEOPLE, "ban", admin_user)
    client.post(
        f"{PEOPLE}{alice.pk}/change/", {"is_active": "on", "is_superuser": "on", "email": "m@example.org"}
    )
    assert User.objects.get(is_superuser=True, is_active=True) == admin_user
    assert not User.objects.get(pk=alice.pk).email
    assert client.get(f"{PEOPLE}{alice.pk}/password/").status_code == 403
    assert client.get(f"{PEOPLE}add/").status_code == 403


def test_staff_see_spending_by_day_model_and_person(roster, operator, alice, client):
    jev, now = Player.objects.get(slug="jev"), timezone.now()
    Call.objects.create(player=jev, sponsor=alice, cost_nanos=2 * 10**9, charged_nanos=2 * 10**9)
    Call.objects.create(player=jev, sponsor=alice, charged_nanos=10**9)
    Call.objects.create(player=jev, cost_nanos=10**9, charged_nanos=10**9, started_at=now.replace(2020, 1, 1))
    page = signed_in(operator).get("/spending/?days=nonsense")
    spending = page.context["spending"]
    lines = spending.by_day + spending.by_model + spending.by_person
    assert [(name, line.known_usd, line.possible_usd) for name, line in lines] == [
        (name, 2, 1) for name in (now.date(), "Jev", "alice")
    ]
    assert "+ $1.00" in page.text
    assert (signed_in(alice).get("/spending/").status_code, client.get("/spending/").status_code) == (
        403,
        302,
    )


def test_only_a_player_that_has_never_played_can_be_deleted(admin_client, roster):
    used, unused = Player.objects.filter(vendor="openai")[:2]
    Call.objects.create(player=used, charged_nanos=0)
    assert "Its calls. To retire" in admin_client.post(f"{ROSTER}{used.pk}/delete/", {"post": "yes"}).text
    admin_client.post(f"{ROSTER}{unused.pk}/delete/", {"post": "yes"})
    assert list(Player.objects.filter(pk__in=[used.pk, unused.pk])) == [used]


def test_the_index_counts_what_waits_for_those_who_can_act_on_it(admin_client, operator):
    Job.objects.bulk_create([Job(key="chess.1", state="parked"), Job(key="chess.2", state="done")])
    User.objects.filter(pk=operator.pk).update(is_staff=True)

    link = re.search(r'href="([^"]+)" class="waiting">Jobs[^<]+<b>1</b>', admin_client.get("/admin/").text)[1]

    assert [job.key for job in admin_client.get(link).context["cl"].result_list] == ["chess.1"]
    operators_index = signed_in(operator).get("/admin/").text
    assert "Spending" in operators_index
    assert not re.search("Jobs|Appeals|permission", operators_index)


def test_a_parked_job_is_tried_again_from_its_page(admin_client):
    job = Job.objects.create(key="chess.1", state="parked")
    address = "/admin/live/job/chess.1/change/"
    assert "Try it again" in admin_client.get(address).text

    admin_client.post(address)

    job.refresh_from_db()
    assert job.state == "active"
    assert "Try it again" not in admin_client.get(address).text


def test_an_empty_list_says_whether_a_search_emptied_it(admin_client):
    assert "No jobs yet." in admin_client.get("/admin/live/job/").text
    assert "Clear the search" in admin_client.get("/admin/live/job/?q=chess.1").text


def test_a_group_is_offered_every_power_in_use_and_none_over_inner_tables(admin_client):
    seed_groups()
    seed_curators()

    form = admin_client.get("/admin/auth/group/add/").context["adminform"].form
    offered = set(form.fields["permissions"].queryset)

    assert set(Permission.objects.filter(group__isnull=False)) < offered
    assert not {"add_move", "change_session"} & {permission.codename for permission in offered}


def test_a_person_added_in_the_admin_can_sign_in(admin_client):
    password = "plum-anchor-violin"
    admin_client.post(f"{PEOPLE}add/", {"username": "cleo", "password1": password, "password2": password})

    assert User.objects.get(username="cleo").check_password(password)
