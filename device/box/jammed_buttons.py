"""Tells the players which button is jammed, and when it is free again."""

import logging

from device.screens import Notice, notice
from device.ui import SIGNS, Button, Stage, sounds

log = logging.getLogger(__name__)


class JammedButtons:
    """The jammed buttons. One may jam in an empty room, so its notice stays until someone acts."""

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
        self._stage.announce(_jammed_notice(button), sounds.WRONG)

    def free(self, button: Button) -> None:
        self.buttons.discard(button)
        self._unread.pop(button, None)
        untrue = _jammed_notice(button)
        while untrue in self._stage.announcements:
            self._stage.announcements.remove(untrue)
        self._stage.announce(notice("fault.freed", "yes", sign=SIGNS[button]), sounds.ARRIVED)

    def tick(self, active_ms: int) -> None:
        """Keep unread notices up. `active_ms` is when a player last did something."""
        self._unread = {button: ms for button, ms in self._unread.items() if ms >= active_ms}
        if not self._stage.announcements:
            for button in self._unread:
                self._stage.announce(_jammed_notice(button))


def _jammed_notice(button: Button) -> Notice:
    return notice("fault.jammed", "warning", sign=SIGNS[button])
