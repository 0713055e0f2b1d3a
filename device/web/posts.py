"""What every POST has in common: a JSON object in, and one out, with an `error` if refused."""

import json

from aiohttp import web

from device.language import Text
from device.play.family import Json


class CallRefusedError(Exception):
    """`reason` names a message under [refused] in page.toml."""

    def __init__(self, status: int, reason: str) -> None:
        self.status, self.reason = status, reason
        self.text = Text(f"page.refused.{reason}")


async def read_object(request: web.Request, most_bytes: int) -> Json:
    """A body that is too long is refused unread."""
    if (request.content_length or 0) > most_bytes:
        raise CallRefusedError(413, "too_long")
    # No form on another site can send this type, whatever its browser says of the Origin.
    if request.content_type != "application/json" or request.content_length is None:
        raise CallRefusedError(400, "garbled")
    try:
        payload = json.loads(await request.read())
    except (ValueError, RecursionError, ConnectionError):
        payload = None
    if not isinstance(payload, dict):
        raise CallRefusedError(400, "garbled")
    return payload


def answer(content: Json, status: int = 200) -> web.Response:
    return web.json_response(content, status=status, headers={"Cache-Control": "no-store"})
