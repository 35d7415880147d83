"""OpenAI's Responses API, through its own client."""

import contextlib
from functools import lru_cache
from importlib import import_module
from typing import Any, Literal, cast

import httpx
import openai
from pydantic import BaseModel

from players.asks import Ask, Completion
from players.models import Player
from players.providers import hosted, transport
from players.providers.base import Envelope, Reply, Usage
from players.providers.billing import Count, TokenDetails

# The client would load this during its first request, on the event loop.
with contextlib.suppress(ImportError):
    import_module("anyio._backends._asyncio")


class _Usage(BaseModel):
    input_tokens: Count
    output_tokens: Count
    input_tokens_details: TokenDetails | None = None
    output_tokens_details: TokenDetails | None = None


class _Part(BaseModel):
    type: str
    text: str = ""
    refusal: str = ""


class _Item(BaseModel):
    type: str
    phase: str | None = None
    content: list[_Part] | None = None


class _Incomplete(BaseModel):
    reason: str | None = None


class _Body(BaseModel):
    status: Literal["completed", "incomplete"] = "completed"
    incomplete_details: _Incomplete | None = None
    output: list[_Item]


def pack(player: Player, ask: Ask) -> dict[str, Any]:
    assert isinstance(ask, Completion)
    body: dict[str, Any] = {"model": player.model}
    if ask.system:
        body["instructions"] = ask.system
    body |= {"input": ask.prompt, "max_output_tokens": player.token_cap(ask), "store": False}
    if player.effort_in_force:
        body["reasoning"] = {"effort": player.effort_in_force}
    if ask.schema:
        body["text"] = {
            "format": {"type": "json_schema", "name": "reply", "strict": True, "schema": ask.schema}
        }
    return body


async def send(envelope: Envelope) -> Reply:
    return await hosted.exchange(envelope, _post, _read_usage, _read)


@lru_cache(maxsize=8)
def _client(http: Any, address: str, key: str) -> openai.AsyncOpenAI:
    return openai.AsyncOpenAI(api_key=key, base_url=address, http_client=http, max_retries=0, timeout=None)


async def _post(envelope: Envelope) -> httpx.Response:
    player = envelope.player
    client = _client(await transport.client(), player.address, player.api_key)
    try:
        # `responses.create` would spend more CPU on its typed request and reply than a whole ply may.
        return await client.post(player.endpoint, content=envelope.payload, cast_to=httpx.Response)
    except openai.APIStatusError as error:
        return cast(httpx.Response, error.response)
    except openai.APIConnectionError as error:
        raise error.__cause__ or error from None


def _read_usage(data: Any) -> Usage:
    usage = _Usage.model_validate(data)
    read, wrote = usage.input_tokens_details or TokenDetails(), usage.output_tokens_details or TokenDetails()
    return Usage(
        usage.input_tokens,
        read.cached_tokens,
        read.cache_write_tokens,
        usage.output_tokens,
        wrote.reasoning_tokens,
    )


def _read(data: Any, envelope: Envelope) -> Reply:
    body = _Body.model_validate(data)
    messages = [item for item in body.output if item.type == "message" and item.phase != "commentary"]
    parts = [part for message in messages for part in message.content or ()]
    filtered = body.incomplete_details is not None and body.incomplete_details.reason == "content_filter"
    return hosted.written(
        "".join(part.text or part.refusal for part in parts),
        truncated=body.status == "incomplete",
        refused=filtered or any(part.type == "refusal" for part in parts),
    )
