"""What the box can have the camera's process do, beside watching a board."""

from collections.abc import Callable
from typing import Any


class Jobs:
    def __init__(self, take_picture: Callable[[], Any]) -> None:
        self._take_picture = take_picture

    def do(self, name: str, arguments: dict[str, Any]) -> dict[str, Any]:
        raise LookupError(name)
