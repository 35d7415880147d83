from typing import Any

from django import template

from players.local import service, weights
from players.local.catalogue import configured

register = template.Library()


@register.simple_tag
def local_model_notice() -> dict[str, Any] | None:
    """None when there is nothing to say."""
    status = weights.status()
    if status.stage == weights.Stage.READY or not (status.busy or service.is_wanted()):
        return None
    return {"status": status, "model": configured()}
