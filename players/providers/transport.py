"""The httpx client that carries every hosted call.

It rides on aiohttp's pool, because httpx's own scans every connection for every request.
"""

from functools import lru_cache
from typing import Any
from urllib.request import getproxies, proxy_bypass

import aiohttp
import httpx

from players.per_loop import PerLoop

MOST_REPLY_BYTES = 2 * 1024 * 1024
# Loaded with this module, and so off the event loop.
CERTIFICATES = httpx.create_ssl_context()


class Transport(httpx.AsyncBaseTransport):
    """Follows no redirect, so a key goes only where it was sent. The gateway keeps the time."""

    def __init__(self) -> None:
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=30, ssl=CERTIFICATES),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(),
        )

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        headers = {name.decode(): value.decode() for name, value in request.headers.raw}
        # aiohttp decodes the reply, so it says which encodings it can read.
        headers.pop("Accept-Encoding", None)
        try:
            async with self._session.request(
                request.method,
                str(request.url),
                data=request.content,
                headers=headers,
                allow_redirects=False,
                proxy=_proxy_for(request.url.scheme, request.url.host),
            ) as response:
                body = bytearray()
                async for chunk in response.content.iter_any():
                    body += chunk
                    if len(body) > MOST_REPLY_BYTES:
                        raise httpx.ReadError(f"the reply is over {MOST_REPLY_BYTES // 2**20} MiB")
        # These texts are shown to anyone, so they leave out the address.
        except aiohttp.ClientSSLError as error:
            raise httpx.ConnectError("could not make a secure connection") from error
        except (aiohttp.ClientConnectorError, aiohttp.ClientHttpProxyError, aiohttp.InvalidURL) as error:
            raise httpx.ConnectError("could not connect") from error
        except aiohttp.ClientError as error:
            raise httpx.ReadError("the connection broke before the reply was whole") from error
        waits = [header for header in response.raw_headers if header[0].lower().startswith(b"retry-after")]
        return httpx.Response(response.status, headers=waits, content=bytes(body), request=request)

    async def aclose(self) -> None:
        await self._session.close()


class Client(httpx.AsyncClient):
    async def send(self, request: httpx.Request, **_: Any) -> httpx.Response:
        # Straight to the transport: cookies and redirects are unwanted, and cost a tenth of a call's CPU.
        return await self._transport.handle_async_request(request)


client = PerLoop(lambda: Client(transport=Transport(), timeout=None, trust_env=False))


@lru_cache(maxsize=256)
def _proxy_for(scheme: str, host: str) -> str | None:
    on_this_machine = host in ("localhost", "127.0.0.1", "::1")
    return None if on_this_machine or proxy_bypass(host) else getproxies().get(scheme)
