"""Anthropic's native Messages API. Its OpenAI-compatible one has no effort setting and no caching."""

from collections.abc import Mapping
from typing import Any

import httpx
from pydantic import BaseModel

from players.asks import Ask, Completion
from players.models import Player
from players.providers import hosted
from players.providers.base import Envelope, Reply, Usage
from players.providers.billing import Count

API_VERSION = "2026-10-21"
# Structured outputs refuse a schema that has any of these.
UNSUPPORTED_BOUNDS = {
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
    *("minLength", "maxLength", "minItems", "maxItems"),
}


class _Details(BaseModel):
    thinking_tokens: Count = 0


class _Usage(BaseModel):
    input_tokens: Count
    output_tokens: Count
    cache_read_input_tokens: Count = 0
    cache_creation_input_tokens: Count = 0
    output_tokens_details: _Details | None = None


class _Block(BaseModel):
    text: str = ""


class _Body(BaseModel):
    content: list[_Block]
    stop_reason: str | None = None


def pack(player: Player, ask: Ask) -> dict[str, Any]:
    assert isinstance(ask, Completion)
    body: dict[str, Any] = {"model": player.model, "max_tokens": player.token_cap(ask)}
    if ask.system:
        body["system"] = [{"type": "text", "text": ask.system, "cache_control": {"type": "ephemeral"}}]
    body["messages"] = [{"role": "user", "content": ask.prompt}]
    config: dict[str, Any] = {}
    if player.effort_in_force == "none":
        body["thinking"] = {"type": "disabled"}
    elif player.effort_in_force:
        config["effort"] = player.effort_in_force
    if ask.schema:
        config["format"] = {"type": "json_schema", "schema": _without_bounds(ask.schema)}
    return body | {"output_config": config} if config else body


async def send(envelope: Envelope) -> Reply:
    return await hosted.exchange(envelope, _post, _read_usage, _read)


def _without_bounds(schema: Any) -> Any:
    if isinstance(schema, Mapping):
        # A bound is a number. A property that happens to bear such a name is a schema.
        kept = (key for key in schema if key not in UNSUPPORTED_BOUNDS or isinstance(schema[key], Mapping))
        return {key: _without_bounds(schema[key]) for key in kept}
    return [_without_bounds(item) for item in schema] if isinstance(schema, list) else schema


async def _post(envelope: Envelope) -> httpx.Response:
    return await hosted.post(envelope, {"anthropic-version": API_VERSION})


def _read_usage(data: Any) -> Usage:
    usage = _Usage.model_validate(data)
    cached, written = usage.cache_read_input_tokens, usage.cache_creation_input_tokens
    thinking = usage.output_tokens_details.thinking_tokens if usage.output_tokens_details else 0
    # Unlike the other vendors' counts, this one leaves the cache out.
    return Usage(usage.input_tokens + cached + written, cached, written, usage.output_tokens, thinking)


def _read(data: Any, envelope: Envelope) -> Reply:
    body = _Body.model_validate(data)
    if body.stop_reason == "schema_enforcement_failed":
        raise ValueError("the vendor could not enforce the schema")
    return hosted.written(
        "".join(block.text for block in body.content),
        truncated=body.stop_reason in ("max_tokens", "model_context_window_exceeded"),
        refused=body.stop_reason == "refusal",
    )
