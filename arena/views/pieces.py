import chess
import chess.svg
from csp.constants import UNSAFE_INLINE
from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

MONTH = 30 * 24 * 3600


@require_safe
@cache_control(public=True, max_age=MONTH)
# The drawings are coloured by style attributes.
@csp_update({"style-src": [UNSAFE_INLINE]})  # type: ignore[arg-type]
def drawing(request: HttpRequest, colour: str, kind: str) -> HttpResponse:
    piece = chess.Piece(chess.PIECE_SYMBOLS.index(kind), colour == "w")
    return HttpResponse(chess.svg.piece(piece), content_type="image/svg+xml")
