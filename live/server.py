"""Daphne, with the job runner on its event loop."""

import asyncio
import gc
import logging
import socket
import threading

from channels.routing import get_default_application
from daphne.server import Server, twisted_loop
from django.db import connection
from twisted.internet import defer, reactor

from live.request_limits import limit_request_sizes
from live.runner import Runner
from live.setup import serving
from live.watchdog import announce_foreign_steps

logger = logging.getLogger(__name__)

MAX_SOCKET_MESSAGE_BYTES = 64 * 1024


def serve(listener: socket.socket, address: str) -> None:
    tasks: list[asyncio.Task[None]] = []

    def stop_if_dead(task: asyncio.Task[None]) -> None:
        if not task.cancelled():
            logger.critical("Games cannot run, so the server stops", exc_info=task.exception())
            server.stop()

    def start() -> None:
        runner = Runner()
        for work in (runner.run(), announce_foreign_steps(runner.name)):
            tasks.append(twisted_loop.create_task(work))
            tasks[-1].add_done_callback(stop_if_dead)
        threading.Thread(target=_announce, args=[address], daemon=True).start()

    def hand_back_jobs() -> defer.Deferred[list[BaseException | None]]:
        for task in tasks:
            task.cancel()
        return defer.Deferred.fromFuture(asyncio.gather(*tasks, return_exceptions=True))

    limit_request_sizes()
    listener.setblocking(False)
    server = Server(
        get_default_application(),
        endpoints=[f"fd:fileno={listener.detach()}"],
        ready_callable=start,
        websocket_max_message_size=MAX_SOCKET_MESSAGE_BYTES,
        websocket_max_frame_size=MAX_SOCKET_MESSAGE_BYTES,
    )
    reactor.addSystemEventTrigger("before", "shutdown", hand_back_jobs)  # type: ignore[arg-type]
    # What is loaded by now lives for good; scanning it again would pause every game.
    gc.freeze()
    server.run()
    # As asyncio.run would. It closes the connections to the vendors.
    twisted_loop.run_until_complete(twisted_loop.shutdown_asyncgens())


def _announce(address: str) -> None:
    serving.send_robust(None, address=address)
    connection.close()
