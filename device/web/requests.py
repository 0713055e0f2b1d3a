"""What a request must be: from the box's own page and, for a POST, one JSON object."""

import asyncio
import json
import re
from collections.abc import Collection

from aiohttp import hdrs, web

from device.language import Text
from device.play import Json

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")
LONGEST_BODY_BYTES = 400 * 1024
BODY_S = 20

# The name is what stops DNS rebinding. Any port will do, so that a forwarded one works.
_PORT = re.compile(r":[0-9]{1,5}\Z")

_SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def check_origin(request: web.Request, own_names: Collection[str]) -> None:
    """Refuse a foreign Origin, or a Host that is neither one of these names nor our own address."""
    host = request.headers.get(hdrs.HOST, "").lower()
    arrived_at, _ = request.get_extra_info("sockname") or (None, None)
    if _PORT.sub("", host) not in (*own_names, arrived_at):
        raise web.HTTPForbidden(text="Foreign Host: open the address that Boardside shows.")
    own_origin = f"http://{host}"
    if request.headers.get(hdrs.ORIGIN, own_origin).lower() != own_origin:
        raise web.HTTPForbidden(text="Foreign Origin: only the box's own page may connect.")
    if request.body_exists and request.method != hdrs.METH_POST:
        raise web.HTTPBadRequest(text="Only a POST has a body.")


async def add_safety_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_SAFETY_HEADERS)


class CallRefusedError(Exception):
    """A refused request. `reason` names a message under [refused] in page.toml."""

    def __init__(self, status: int, reason: str) -> None:
        self.status, self.reason = status, reason
        self.text = Text(f"page.refused.{reason}")


async def read_object(request: web.Request, most_bytes: int) -> Json:
    """The request's JSON object. A body that is too long is refused unread."""
    if (request.content_length or 0) > most_bytes:
        raise CallRefusedError(413, "too_long")
    # No form on another site can send this type, whatever its browser says of the Origin.
    if request.content_type != "application/json" or request.content_length is None:
        raise CallRefusedError(400, "garbled")
    try:
        async with asyncio.timeout(BODY_S):
            payload = json.loads(await request.read())
    except TimeoutError:
        raise CallRefusedError(408, "slow") from None
    except (ValueError, RecursionError, ConnectionError):
        payload = None
    if not isinstance(payload, dict):
        raise CallRefusedError(400, "garbled")
    return payload


def answer(content: Json, status: int = 200) -> web.Response:
    return web.json_response(content, status=status, headers={"Cache-Control": "no-store"})
