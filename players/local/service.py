"""The running model: one copy of the weights and one queue for the whole process."""

import logging
import sys
import threading
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.db import connection

from players.local import weights
from players.local.catalogue import configured
from players.local.desk import Desk
from players.models import Player
from players.vendors import LOCAL

if TYPE_CHECKING:
    from players.local.engine import Mind, Network

logger = logging.getLogger(__name__)

DESK = Desk()
_loading = threading.Lock()
_networks: dict[Path, "Network"] = {}


def is_wanted() -> bool:
    return Player.objects.filter(vendor=LOCAL, enabled=True).exists()


def is_loaded() -> bool:
    return configured().folder in _networks


def load() -> None:
    """Blocks until the weights are here and in memory. Raises weights.Unavailable."""
    weights.wait()
    from players.local.engine import Network

    folder = configured().folder
    with _loading:
        if folder not in _networks:
            try:
                _networks[folder] = Network(folder)
            except Exception as error:
                logger.warning("Could not load %s: %s", folder, error)
                raise weights.discard() from error


def mind_of(slug: str, urgent: bool) -> "Mind":
    """For work at the desk. Players share no work, and urgent work leaves what it interrupts intact."""
    return _mind(configured().folder, slug, urgent)


@cache
def _mind(folder: Path, slug: str, urgent: bool) -> "Mind":
    from players.local.engine import Mind

    return Mind(_networks[folder], DESK.checkpoint)


def prepare_in_background() -> None:
    def prepare() -> None:
        try:
            load()
        except weights.Unavailable as error:
            print(error, "The site works without it, and offers to try again.", file=sys.stderr)

    weights.start()
    threading.Thread(target=prepare, daemon=True).start()


def prepare_if_wanted(**_: Any) -> None:
    wanted = is_wanted()
    connection.close()
    if wanted:
        prepare_in_background()
