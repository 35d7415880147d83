import base64
import io
import json
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from players import ledger, throttle
from players.models import Call, Meter, Player


def run(*arguments):
    call_command(*arguments, stdout=(out := io.StringIO()))
    return out.getvalue()


def test_check_providers_tries_every_model_that_has_a_key(models, fake, monkeypatch):
    monkeypatch.delenv("GEMINI_API_KEY")
    lines = run("check_providers").splitlines()
    assert len(lines) == sum(player.is_hosted for player in models.values()) - 1
    assert all(line.startswith("ok ") for line in lines)
    assert Call.objects.count() == len(fake.requests)
    for slug, reason in (("gemini-3.8-flash", "1 of 1 failed"), ("local-llm", "not a hosted player")):
        with pytest.raises(CommandError, match=reason):
            run("check_providers", slug)


def test_check_providers_names_the_keys_when_there_is_none(roster):
    with pytest.raises(CommandError, match="TYPESAFE_API_KEY, OPENAI_API_KEY"):
        run("check_providers")


def test_prune_calls_keeps_costs_recent_bodies_and_live_counters(roster):
    jev, now = Player.objects.get(slug="jev"), timezone.now()
    fields = {"player": jev, "request": "q", "reply": "a", "cost_nanos": 7, "charged_nanos": 7}
    Call.objects.bulk_create(Call(started_at=now - timedelta(age), **fields) for age in [31] * 600 + [29])
    kept = {"match.1", ledger.daily_key(now.date())}
    Meter.objects.bulk_create(
        Meter(key, 1) for key in (*kept, "spend.2020-01-01.4", "rate.1600000000.signup.x")
    )
    assert throttle.allow("darts", "x", limit=1, seconds=10**6)
    assert run("prune_calls", "--dry-run") == "Would empty 600 calls and drop 1 old counters.\n"
    assert run("prune_calls") == "Emptied 600 calls and dropped 1 old counters.\n"
    assert set(Call.objects.values_list("request", "reply", "cost_nanos")) == {("", "", 7), ("q", "a", 7)}
    assert Meter.objects.filter(key__in=kept).count() == Meter.objects.count() - 1 == 2
    assert not throttle.allow("darts", "x", limit=1, seconds=10**6)


@pytest.fixture
def collector():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.posts.append(
                (self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"])))
            )
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.posts = []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_each_call_is_a_span_and_each_game_a_langfuse_session(site, fake, collector):
    site.env.update(fake.env, LANGFUSE_PUBLIC_KEY="pk-1", LANGFUSE_SECRET_KEY="sk-2")
    site.env["LANGFUSE_BASE_URL"] = f"http://127.0.0.1:{collector.server_port}"
    done = site.run("match", "jev", "random", "--games", 2, "--max-moves", 12, "--json")
    spans = [
        {attribute.key: attribute.value.string_value for attribute in span.attributes}
        for _, _, body in collector.posts
        for span in ExportTraceServiceRequest.FromString(body).resource_spans[0].scope_spans[0].spans
    ]
    assert len(spans) == len(fake.requests)
    games = {f"chess.{game['id']}" for game in json.loads(done.stdout)["games"]}
    assert games <= {span["langfuse.session.id"] for span in spans}
    assert json.loads(spans[0]["langfuse.observation.cost_details"])["total"] > 0
    path, headers, body = collector.posts[0]
    assert path == "/api/public/otel/v1/traces"
    assert base64.b64decode(headers["Authorization"].removeprefix("Basic ")) == b"pk-1:sk-2"
    assert fake.env["TYPESAFE_API_KEY"].encode() not in body
