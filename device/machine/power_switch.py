"""Asks systemd to power the Pi off, without holding up the main loop."""

import logging
import subprocess

COMMAND = ("systemctl", "poweroff", "--no-ask-password", "--no-wall")
PATIENCE_MS = 20_000

log = logging.getLogger(__name__)


class PowerSwitch:
    def __init__(self) -> None:
        self._request: subprocess.Popen[bytes] | None = None
        self._asked_ms = 0

    def ask(self, now_ms: int) -> bool | None:
        """Ask to power off. Call until it says whether the Pi will; a later call asks afresh."""
        if self._request is None:
            try:
                self._request = subprocess.Popen(COMMAND, stdin=subprocess.DEVNULL)
            except OSError as error:
                log.error("Can't power off: %s", error)
                return False
            self._asked_ms = now_ms
        status = self._request.poll()
        if status is None and now_ms - self._asked_ms < PATIENCE_MS:
            return None
        self.close()
        if status != 0:
            log.error("`%s` failed. Run the installer again.", " ".join(COMMAND))
        return status == 0

    def close(self) -> None:
        if self._request:
            self._request.kill()
            self._request.wait()
            self._request = None
