"""Who can stand behind a player, and where each one's address and key come from."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Vendor:
    label: str
    provider: str = ""
    decides: bool = False
    writes: bool = False
    base_url: str = ""
    variable_prefix: str = ""
    price_list: str = ""


PERSON, BOT, LOCAL = "person", "bot", "local"

VENDORS = {
    PERSON: Vendor("Person"),
    BOT: Vendor("Bot"),
    LOCAL: Vendor("Local model", "local", decides=True, writes=True),
    "typesafe": Vendor(
        "TypeSafe AI",
        "system_one",
        decides=True,
        base_url="https://api.typesafe.ai",
        variable_prefix="TYPESAFE",
        price_list="typesafe",
    ),
    "openai": Vendor(
        "OpenAI",
        "openai_responses",
        writes=True,
        base_url="https://api.openai.com/v1",
        variable_prefix="OPENAI",
        price_list="openai",
    ),
}


def vendor_choices() -> dict[str, str]:
    return {key: vendor.label for key, vendor in VENDORS.items()}
