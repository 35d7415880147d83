"""The Chat Completions format, as Gemini, DeepSeek, OpenRouter and self-hosted servers speak it."""

import json
from typing import Any

from pydantic import BaseModel, Field

from players.asks import Ask, Completion
from players.models import Outcome, Player
from players.providers import hosted
from players.providers.base import Envelope, Reply, Usage
from players.providers.billing import Count, TokenDetails

# How OpenRouter and DeepSeek report a failure that began after the 200 was sent.
BROKE_OFF = ("error", "insufficient_system_resource")


class _Usage(BaseModel):
    prompt_tokens: Count
    completion_tokens: Count = 0
    total_tokens: Count = 0
    prompt_cache_hit_tokens: Count = 0
    prompt_tokens_details: TokenDetails | None = None
    completion_tokens_details: TokenDetails | None = None


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message = Field(default_factory=_Message)
    finish_reason: str | None = None
    error: Any = None


class _Body(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


def pack(player: Player, ask: Ask) -> dict[str, Any]:
    assert isinstance(ask, Completion)
    system, options = ask.system, _effort(player)
    if ask.schema and player.vendor == "deepseek":
        # It takes no schema, and wants the word JSON in the prompt.
        system = f"{system}\n\nReply in JSON that fits this schema: {json.dumps(ask.schema)}".lstrip()
        options["response_format"] = {"type": "json_object"}
    elif ask.schema:
        schema = {"name": "reply", "strict": True, "schema": ask.schema}
        options["response_format"] = {"type": "json_schema", "json_schema": schema}
    messages = [
        {"role": role, "content": text} for role, text in (("system", system), ("user", ask.prompt)) if text
    ]
    return {"model": player.model, "messages": messages, "max_tokens": player.token_cap(ask), **options}


async def send(envelope: Envelope) -> Reply:
    return await hosted.exchange(envelope, hosted.post, _read_usage, _read)


def _effort(player: Player) -> dict[str, Any]:
    effort = player.effort_in_force
    if not effort:
        return {}
    if player.vendor == "openrouter":
        return {"reasoning": {"effort": effort}}
    if player.vendor == "deepseek" and effort == "none":
        return {"thinking": {"type": "disabled"}}
    return {"reasoning_effort": effort}


def _read_usage(data: Any) -> Usage:
    usage = _Usage.model_validate(data)
    read, wrote = (
        usage.prompt_tokens_details or TokenDetails(),
        usage.completion_tokens_details or TokenDetails(),
    )
    # Gemini's thinking shows only in the total.
    unlisted = max(0, usage.total_tokens - usage.prompt_tokens - usage.completion_tokens)
    return Usage(
        input_tokens=usage.prompt_tokens,
        cached_tokens=read.cached_tokens or usage.prompt_cache_hit_tokens,
        cache_write_tokens=read.cache_write_tokens,
        output_tokens=usage.completion_tokens + unlisted,
        reasoning_tokens=wrote.reasoning_tokens or unlisted,
    )


def _read(data: Any, envelope: Envelope) -> Reply:
    choice = _Body.model_validate(data).choices[0]
    reason, message = choice.finish_reason or "", choice.message
    if choice.error or reason in BROKE_OFF:
        return Reply(Outcome.UNAVAILABLE, error="the vendor broke off its reply", maybe_billed=True)
    if not reason and "message" not in choice.model_fields_set:
        raise ValueError("the reply has neither a message nor a reason for ending")
    return hosted.written(
        message.content or message.refusal or "",
        truncated=reason == "length",
        refused=bool(message.refusal) or reason.startswith("content_filter"),
    )
