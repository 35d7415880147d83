"""The Call Inspector. It reads the ledger only through a chess game, and the ledger holds no keys."""

import json
import re
from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from arena.models import Game


@require_safe
@vary_on_headers("HX-Request")
def calls(request: HttpRequest, pk: int, ply: int) -> HttpResponse:
    game = get_object_or_404(Game.objects.with_players(), pk=pk)
    # The ply after the last has calls too: those in flight, and those that paused or forfeited the game.
    if not 1 <= ply <= game.plies + 1:
        raise Http404
    attempts = [
        {"call": call, "request": laid_out(call.request), "reply": laid_out(call.reply)}
        for call in game.calls.filter(step=ply).select_related("player")
    ]
    context = {"game": game, "ply": ply, "move": game.moves.filter(ply=ply).first(), "attempts": attempts}
    return render(
        request, "arena/_calls.html" if "HX-Request" in request.headers else "arena/calls.html", context
    )


def laid_out(body: str) -> str:
    """JSON with indents and line breaks. Anything else, such as a proxy's error page, stays as it came."""
    try:
        text = json.dumps(json.loads(body, object_hook=_unpack_strings), indent=2, ensure_ascii=False)
    except (ValueError, RecursionError):
        return body
    text = re.sub(r"\\.", lambda escape: "\n" if escape[0] == r"\n" else escape[0], text)
    # JSON may spell half of a surrogate pair, which no page can carry.
    return text.encode(errors="backslashreplace").decode()


def _unpack_strings(members: dict[str, object]) -> dict[str, object]:
    """An LLM's prompt and its answer are often JSON within a string."""
    for name, value in members.items():
        if isinstance(value, str) and value.startswith("{"):
            with suppress(ValueError):
                members[name] = json.loads(value)
    return members
