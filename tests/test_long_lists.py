"""Admin lists that show only the newest rows still reach the rest."""

from html import unescape

from judge.admin import verdicts
from judge.cases import Case, Ruling
from judge.models import Verdict
from players.models import Call, Player


def listed(client, address):
    return list(client.get(address).context["cl"].result_list)


def test_old_verdicts_are_searched_when_asked(admin_client, monkeypatch):
    monkeypatch.setattr(verdicts, "VERDICTS_IN_REACH", 1)
    old, new = (
        Verdict.objects.record(
            Case("Cities", "On the Seine", ("Paris",), "Paris"), Ruling(True, 1, "", judge)
        )
        for judge in ("jev", "rules")
    )
    assert listed(admin_client, "/admin/judge/verdict/?q=paris") == [new]
    assert listed(admin_client, "/admin/judge/verdict/?q=paris&reach=all") == [new, old]
    assert listed(admin_client, "/admin/judge/verdict/?decided_by=jev&reach=all") == [old]
    assert listed(admin_client, "/admin/judge/verdict/?q=seine&reach=all") == []
    earlier = f"?q=seine&amp;reach={old.pk}"
    assert earlier in admin_client.get("/admin/judge/verdict/?q=seine").text
    assert listed(admin_client, f"/admin/judge/verdict/{unescape(earlier)}") == [old]


def test_calls_are_filtered_by_each_outcome(admin_client, roster):
    jev = Player.objects.get(slug="jev")
    calls = [
        Call.objects.create(player=jev, charged_nanos=0, outcome=o) for o in ("ok", "pending", "timeout")
    ]
    for call in calls:
        assert listed(admin_client, f"/admin/players/call/?outcome={call.outcome}") == [call]
