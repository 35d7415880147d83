"""Turns a request's content into plain text that fits the model's context."""

from collections.abc import Mapping
from typing import Any

from players.local.engine import Network, Tokens

# No token of ordinary text is longer, so more characters than this cannot fit and need no tokenising.
CHARACTERS_PER_TOKEN = 16


def as_text(content: Any) -> str:
    if isinstance(content, Mapping):
        return "\n".join(f"{key}: {as_text(value)}" for key, value in content.items())
    if isinstance(content, list | tuple):
        return ", ".join(map(as_text, content))
    return str(content)


def encode_within(network: Network, text: str, tokens: int) -> Tokens:
    """Drops the middle of a text that is too long. Its start sets the scene and its end asks."""
    head = tokens // 3
    reach = tokens * CHARACTERS_PER_TOKEN
    encoded = network.encode(text if len(text) <= 2 * reach else text[:reach] + text[-reach:])
    return encoded if len(encoded) <= tokens else encoded[:head] + encoded[head - tokens :]
