"""Who can stand behind a player, and where each one's address and key come from."""

import os
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Vendor:
    label: str
    provider: str = ""
    path: str = ""
    base_url: str = ""
    variable_prefix: str = ""
    price_list: str = ""

    @property
    def decides(self) -> bool:
        return self.provider in ("local", "system_one")

    @property
    def writes(self) -> bool:
        return self.provider not in ("", "system_one")

    @property
    def is_custom(self) -> bool:
        """Whether each of its players brings an address of its own."""
        return bool(self.path) and not self.base_url

    @property
    def reports_cost(self) -> bool:
        """Whether each reply says what was billed for it."""
        return self.price_list == "openrouter"

    @property
    def key_variable(self) -> str:
        return self.variable_prefix and f"{self.variable_prefix}_API_KEY"

    @property
    def address(self) -> str:
        return (os.environ.get(f"{self.variable_prefix}_BASE_URL", "").strip() or self.base_url).rstrip("/")


PERSON, BOT, LOCAL = "person", "bot", "local"
_CHAT = "chat_completions", "/chat/completions"
_OPENROUTER = "https://openrouter.ai/api/v1", "OPENROUTER", "openrouter"

VENDORS = {
    PERSON: Vendor("Person"),
    BOT: Vendor("Bot"),
    LOCAL: Vendor("Local model", "local"),
    "typesafe": Vendor(
        "TypeSafe AI", "system_one", "/v1/systemone", "https://api.typesafe.ai", "TYPESAFE", "typesafe"
    ),
    "openai": Vendor(
        "OpenAI", "openai_responses", "/responses", "https://api.openai.com/v1", "OPENAI", "openai"
    ),
    "anthropic": Vendor(
        "Anthropic",
        "anthropic_messages",
        "/v1/messages",
        "https://api.anthropic.com",
        "ANTHROPIC",
        "anthropic",
    ),
    "gemini": Vendor(
        "Google Gemini", *_CHAT, "https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI", "google"
    ),
    "deepseek": Vendor("DeepSeek", *_CHAT, "https://api.deepseek.com", "DEEPSEEK", "deepseek"),
    "openrouter": Vendor("OpenRouter", *_CHAT, *_OPENROUTER),
    "openrouter-system-one": Vendor("OpenRouter (System One)", "system_one", "/systemone", *_OPENROUTER),
    "openai-compatible": Vendor("OpenAI-compatible address", *_CHAT),
    "system-one-compatible": Vendor("System One-compatible address", "system_one", "/v1/systemone"),
}


def vendor_choices() -> dict[str, str]:
    return {key: vendor.label for key, vendor in VENDORS.items()}


def why_key_may_not_go(variable: str, address: str) -> str:
    """Keeps whoever takes over an admin's account from posting the site's secrets to themselves."""
    if not variable.endswith("_API_KEY") or variable.startswith(("JEVARENA_", "LANGFUSE_", "OTEL_")):
        return "A key's variable must end in _API_KEY, and be none of the site's own settings."
    for vendor in VENDORS.values():
        if variable == vendor.key_variable and address != vendor.address:
            return f"{variable} goes only to the address configured for {vendor.label}."
    return ""
