"""With the [tracing] extra: an OTLP span for each call, and a Langfuse session for each game."""

import base64
import json
import logging
import os
from functools import cache
from typing import TYPE_CHECKING, Any

from players.models import Call, Outcome

if TYPE_CHECKING:
    from opentelemetry.trace import Tracer

logger = logging.getLogger(__name__)

LANGFUSE_CLOUD = "https://cloud.langfuse.com"


def _destination() -> dict[str, Any] | None:
    """The exporter's arguments. With none, it reads OpenTelemetry's own variables."""
    public, secret = (os.environ.get(f"LANGFUSE_{kind}_KEY", "").strip() for kind in ("PUBLIC", "SECRET"))
    if public and secret:
        host = os.environ.get("LANGFUSE_BASE_URL") or os.environ.get("LANGFUSE_HOST") or LANGFUSE_CLOUD
        credentials = base64.b64encode(f"{public}:{secret}".encode()).decode()
        return {
            "endpoint": f"{host.rstrip('/')}/api/public/otel/v1/traces",
            "headers": {"Authorization": f"Basic {credentials}", "x-langfuse-ingestion-version": "4"},
        }
    return (
        {} if any(os.environ.get(f"OTEL_EXPORTER_OTLP_{kind}ENDPOINT") for kind in ("", "TRACES_")) else None
    )


@cache
def tracer() -> "Tracer | None":
    if (destination := _destination()) is None:
        return None
    try:
        from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
        from opentelemetry.sdk.resources import Resource
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor
    except ImportError:
        logger.warning("Calls are not traced, because the [tracing] extra is not installed.")
        return None
    provider = TracerProvider(resource=Resource.create({"service.name": "jevarena"}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(**destination)))
    return provider.get_tracer("jevarena")


def record(call: Call) -> None:
    """Made from the ledger's row, so a span holds nothing that the ledger does not."""
    if (spans := tracer()) is None:
        return
    from opentelemetry.trace import SpanKind, StatusCode

    started = round(call.started_at.timestamp() * 1e9)
    name = f"{call.purpose} {call.player.slug}"
    span = spans.start_span(name, kind=SpanKind.CLIENT, attributes=_attributes(call), start_time=started)
    if call.error:
        span.set_status(StatusCode.ERROR, call.error)
    span.end(started + round(call.seconds * 1e9))


def _attributes(call: Call) -> dict[str, str | int]:
    # Langfuse adds these up, so no token may stand under two names.
    usage = {
        "input": call.input_tokens - call.cached_tokens - call.cache_write_tokens,
        "input_cached_tokens": call.cached_tokens,
        "input_cache_creation": call.cache_write_tokens,
        "output": call.output_tokens - call.reasoning_tokens,
        "output_reasoning_tokens": call.reasoning_tokens,
    }
    observation: dict[str, str | int] = {
        "type": "generation",
        "model.name": call.model or call.player.model,
        "input": call.request,
        "output": call.reply,
        "level": "ERROR" if call.error else "DEFAULT" if call.outcome == Outcome.OK else "WARNING",
        "usage_details": json.dumps(usage),
        "metadata.outcome": call.outcome,
        "metadata.step": call.step,
        "metadata.call": call.pk,
    }
    if call.cost_usd is not None:
        observation["cost_details"] = json.dumps({"total": call.cost_usd})
    return {
        **{f"langfuse.observation.{name}": value for name, value in observation.items()},
        **({"langfuse.session.id": call.subject} if call.subject else {}),
        "gen_ai.provider.name": call.player.vendor,
        "gen_ai.request.model": call.player.model,
        "gen_ai.usage.input_tokens": call.input_tokens,
        "gen_ai.usage.output_tokens": call.output_tokens,
    }
