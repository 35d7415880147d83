"""Sends each connection to the static files, the pages or a game's socket."""

from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import OriginValidator
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.handlers.asgi import ASGIHandler
from django.urls import path
from servestatic import ServeStaticASGI

from arena.consumers import BoardConsumer, GameConsumer
from jevpardy.consumers import RoomConsumer
from live.consumers import StreamConsumer
from players.socket_guard import SocketGuard

CONSUMERS: dict[str, Any] = {
    "ws/chess/<int:pk>/": GameConsumer,
    "ws/chess/<int:pk>/board/": BoardConsumer,
    "ws/jevpardy/<slug:code>/": RoomConsumer,
    # Last: it closes any other address as not found.
    "<path:rest>": StreamConsumer,
}


def route(pages: ASGIHandler) -> ProtocolTypeRouter:
    # Served from where they lie, so there is no collectstatic step.
    http = ServeStaticASGI(pages, autorefresh=settings.DEBUG)
    for finder in get_finders():
        for storage in finder.storages.values():  # type: ignore[attr-defined]
            http.add_files(storage.location, prefix=settings.STATIC_URL)
    patterns: list[Any] = [path(address, consumer.as_asgi()) for address, consumer in CONSUMERS.items()]
    origins = [settings.PUBLIC_URL] if settings.SECURE_SSL_REDIRECT else settings.ALLOWED_HOSTS
    guarded: Any = SocketGuard(URLRouter(patterns))
    sockets = OriginValidator(AuthMiddlewareStack(guarded), origins)
    return ProtocolTypeRouter({"http": http, "websocket": sockets})
