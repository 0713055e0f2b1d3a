"""The display as the box sees it: calls that never wait for the bus and never fail with it."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from drivers.display.pages import BLANK, pack
from drivers.display.panel import CONTROLLERS, Brightness, Bus, Panel, Scene
from drivers.display.reset_line import ResetLine
from drivers.errors import Cause, HardwareError, Reason, describe

if TYPE_CHECKING:
    from PIL.Image import Image

CHECK_EVERY_MS = 500
# What noise has spoilt is right again within 10 s, even with a late poll and a slow bus.
REFRESH_EVERY_MS = 9300
_CLOSE_TIMEOUT_S = 5


def open_i2c(address: int) -> Bus:
    """The header's I2C bus, /dev/i2c-1."""
    from drivers.display.luma_bus import I2cBus

    return I2cBus(port=1, address=address)


class Display:
    """Shows the latest picture it was given, whenever there is a panel to show it on.

    Call it from one thread. The bus has a worker thread of its own; with `threaded=False` each
    call does that work before it returns. With `blank_first=False`, whatever the panel shows
    stays until the first picture or poll.
    """

    def __init__(
        self,
        controller: str,
        address: int,
        open_bus: Callable[[int], Bus] = open_i2c,
        *,
        reset: ResetLine | None = None,
        threaded: bool = True,
        blank_first: bool = True,
    ) -> None:
        _check_controller(controller)
        self._address = address
        self._panel = Panel(lambda: open_bus(address), reset)
        self._fault: str | None = None
        self._scene = Scene(controller, BLANK, Brightness.FULL)
        self._next_check_ms: int | None = None
        self._next_refresh_ms: int | None = None
        self._check_due = self._refresh_due = False
        self._closed = False
        self._woken = threading.Event()
        self._worker: threading.Thread | None = None
        if threaded:
            self._worker = threading.Thread(target=self._work, name="display", daemon=True)
            self._worker.start()
        if blank_first:
            self._wake()

    @property
    def fault(self) -> str | None:
        """Why nothing can be shown, and the remedy; None while the panel answers."""
        return self._fault

    def show(self, image: Image, *, upside_down: bool = False) -> None:
        """Show a 128x64 image of mode "1". The caller may change the image afterwards."""
        self._want(self._scene._replace(pages=pack(image, upside_down=upside_down)))

    def set_brightness(self, brightness: Brightness) -> None:
        if brightness is not self._scene.brightness:
            self._want(self._scene._replace(brightness=brightness))

    def set_controller(self, name: str) -> None:
        """Treat the panel as another of CONTROLLERS: initialise it again and redraw."""
        if name != self._scene.controller:
            _check_controller(name)
            self._want(self._scene._replace(controller=name))

    def poll(self, now_ms: int) -> None:
        """Have the panel checked, or a lost one looked for, every CHECK_EVERY_MS; and refreshed."""
        if self._next_refresh_ms is None or now_ms >= self._next_refresh_ms:
            if self._next_refresh_ms is not None:
                self._refresh_due, self._next_check_ms = True, now_ms
            self._next_refresh_ms = now_ms + REFRESH_EVERY_MS
        if self._next_check_ms is None or now_ms >= self._next_check_ms:
            self._next_check_ms = now_ms + CHECK_EVERY_MS
            self._check_due = True
            self._wake()

    def close(self) -> None:
        """Blank the panel and end the worker. Later calls do nothing."""
        if self._closed:
            return
        self._closed = True
        if self._worker is None:
            self._shut_down()
        else:
            self._woken.set()
            self._worker.join(_CLOSE_TIMEOUT_S)

    def _want(self, scene: Scene) -> None:
        if scene != self._scene:
            self._scene = scene
            self._wake()

    def _wake(self) -> None:
        if self._worker is not None:
            self._woken.set()
        elif not self._closed:
            self._serve()

    def _work(self) -> None:
        # The flag is cleared before the state is read, so no wake-up is lost.
        while self._woken.wait():
            self._woken.clear()
            if self._closed:
                break
            self._serve()
        self._shut_down()

    def _serve(self) -> None:
        checking = self._check_due
        if checking:
            self._check_due = False
        elif self._fault is not None:
            return
        try:
            self._panel.draw(self._scene)
            if checking:
                self._panel.check()
                if self._refresh_due:
                    self._refresh_due = False
                    self._panel.refresh(lambda: self._scene)
        except Exception as error:  # luma raises its own errors from command, OSError from data
            self._panel.disconnect()
            self._fault = _explain(error, self._address)
        else:
            self._fault = None

    def _shut_down(self) -> None:
        with suppress(Exception):  # an absent panel is blank already
            self._panel.switch_off()
        self._panel.disconnect()


def _check_controller(name: str) -> None:
    if name not in CONTROLLERS:
        raise HardwareError(
            f'There is no display driver "{name}". Choose one of {", ".join(CONTROLLERS)}.'
        )


def _explain(error: Exception, address: int) -> Reason:
    cause = error.__context__ or error  # luma wraps the OSError that tells these apart
    if isinstance(cause, FileNotFoundError):
        return Reason.of(Cause.I2C_OFF)
    if isinstance(cause, PermissionError):
        return Reason.of(Cause.I2C_FORBIDDEN)
    if isinstance(cause, OSError):
        return Reason.of(Cause.NO_DISPLAY, address=f"0x{address:02X}")
    return Reason.of(Cause.DISPLAY_DRIVER, error=describe(error))
