"""Tells the players which button is jammed, and when it is free again."""

import logging

from device.language import Text
from device.screens.common import Notice
from device.ui import sounds
from device.ui.prompt import SIGNS
from device.ui.scene import Stage
from drivers.buttons import Button

log = logging.getLogger(__name__)


class JammedButtons:
    """A button may jam in an empty room, so its notice stays until someone is at the table."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.buttons: set[Button] = set()
        self._unread: dict[Button, int] = {}
        """When each jammed, if nobody has done anything since."""

    @property
    def unread(self) -> bool:
        return bool(self._unread)

    def jam(self, button: Button) -> None:
        log.warning("Ignoring the %s button until it is released: it is jammed.", button)
        self.buttons.add(button)
        self._unread[button] = self._stage.now_ms
        self._stage.announce(_notice("jammed", button, "warning"))
        self._stage.play(sounds.WRONG)

    def free(self, button: Button) -> None:
        self.buttons.discard(button)
        self._unread.pop(button, None)
        while (untrue := _notice("jammed", button, "warning")) in self._stage.announcements:
            self._stage.announcements.remove(untrue)
        self._stage.announce(_notice("freed", button, "yes"))
        self._stage.play(sounds.ARRIVED)

    def tick(self, active_ms: int) -> None:
        """`active_ms` is when a player last did something."""
        self._unread = {button: ms for button, ms in self._unread.items() if ms >= active_ms}
        if not self._stage.announcements:
            for button in self._unread:
                self._stage.announce(_notice("jammed", button, "warning"))


def _notice(key: str, button: Button, picture: str) -> Notice:
    heading = Text(f"fault.{key}.heading", sign=SIGNS[button])
    return Notice(heading, picture, Text(f"fault.{key}.body"))
