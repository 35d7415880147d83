"""Daphne, with the job runner on its event loop."""

import asyncio
import socket

from channels.routing import get_default_application
from daphne import http_protocol
from daphne.server import Server, twisted_loop
from daphne.ws_protocol import WebSocketFactory, WebSocketProtocol
from twisted.internet import defer, reactor

from live import node
from live.request_limits import LimitedRequest
from live.setup import listening
from live.slow_readers import SpoolingRequest

MAX_SOCKET_MESSAGE_BYTES = 64 * 1024


class _Request(LimitedRequest, SpoolingRequest):
    pass


class _Socket(WebSocketProtocol):  # type: ignore[misc]
    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # Autobahn holds what we send to the limit meant for clients, and a long game's snapshot is larger.
        self.maxMessagePayloadSize = 0
        try:
            super().serverSend(content, binary)
        finally:
            self.maxMessagePayloadSize = MAX_SOCKET_MESSAGE_BYTES


def serve(listener: socket.socket, address: str, *, runs_jobs: bool) -> None:
    running = twisted_loop.create_task(node.run(runs_jobs=runs_jobs))

    def stop_if_dead(task: asyncio.Task[None]) -> None:
        if not task.cancelled():
            server.stop()

    def hand_back_jobs() -> defer.Deferred[tuple[BaseException | None]]:
        running.cancel()
        return defer.Deferred.fromFuture(asyncio.gather(running, return_exceptions=True))

    running.add_done_callback(stop_if_dead)
    # Daphne has no settings for these classes.
    http_protocol.WebRequest, WebSocketFactory.protocol = _Request, _Socket
    listener.setblocking(False)
    server = Server(
        get_default_application(),
        endpoints=[f"fd:fileno={listener.detach()}"],
        ready_callable=lambda: node.send_in_background(listening, address=address),
        websocket_max_message_size=MAX_SOCKET_MESSAGE_BYTES,
        websocket_max_frame_size=MAX_SOCKET_MESSAGE_BYTES,
    )
    reactor.addSystemEventTrigger("before", "shutdown", hand_back_jobs)  # type: ignore[arg-type]
    server.run()
    # As asyncio.run would. It closes the connections to the vendors.
    twisted_loop.run_until_complete(twisted_loop.shutdown_asyncgens())
    if not running.cancelled():
        # Games could not run, so the server stopped.
        running.result()
