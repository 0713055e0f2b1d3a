"""The box's end of the camera: passes on its orders, and turns reports into readings."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from itertools import count
from typing import Any

from device.saves.camera_views import CameraView
from device.sensing.camera_channel import Channel, Message
from device.sensing.camera_memory import SpotsSeen
from device.sensing.camera_orders import CameraOrders
from drivers.errors import Cause, HardwareError, Reason
from drivers.sensors import SensorsLost

RESTART_AFTER_MS = 5000
# A process that can never start must not take a small Pi's whole core.
LONGEST_RESTART_MS = 120_000

log = logging.getLogger(__name__)

Reading = SpotsSeen | SensorsLost


class CameraLink:
    """Polled like a driver of sensors: it gives only news, and never blocks or raises."""

    count = 0

    def __init__(self, orders: CameraOrders, open_channel: Callable[[], Channel]) -> None:
        self._orders, self._open_channel = orders, open_channel
        self._channel: Channel | None = None
        self._restart_ms, self._restart_gap_ms = 0, RESTART_AFTER_MS
        self._numbers = count(1)
        self._view: CameraView | None = None
        self._watch = 0
        """The number of the last order to watch. Reports on an earlier one are stale."""
        self._waiting: dict[int, Future[Any]] = {}
        self._latest: SpotsSeen | Reason | None = None
        self._told: Reading | None = None

    def poll(self, now_ms: int) -> Reading | None:
        wanted = self._orders.view()
        try:
            if self._channel is None and now_ms >= self._restart_ms:
                self._channel, self._watch = self._open_channel(), 0
            if self._channel:
                orders = self._order(wanted if isinstance(wanted, CameraView) else None)
                for report in self._channel.exchange(orders, now_ms):
                    self._take(report)
        except HardwareError as error:
            self._give_up(error.reason, now_ms)
        except (OSError, EOFError, ValueError) as error:
            log.warning("The camera's process failed: %s", error)
            self._give_up(Reason.of(Cause.CAMERA_STOPPED), now_ms)
        if self._channel is None:
            self._waiting |= {next(self._numbers): job.answer for job in self._orders.take_jobs()}
            self._fail_jobs()
        return self._news(wanted if isinstance(wanted, Reason) else None)

    def close(self) -> None:
        if self._channel:
            self._channel.close()
            self._channel = None
        self._fail_jobs()

    def _order(self, view: CameraView | None) -> list[Message]:
        orders: list[Message] = []
        if view is not self._view or not self._watch:
            self._view, self._watch = view, next(self._numbers)
            orders.append({"watch": self._watch, "view": view and str(view.path.absolute())})
            if isinstance(self._latest, SpotsSeen):
                self._latest = SpotsSeen({})
        for name, arguments, answer in self._orders.take_jobs():
            self._waiting[number := next(self._numbers)] = answer
            orders.append({"job": number, "name": name, "arguments": arguments})
        return orders

    def _take(self, report: Message) -> None:
        match report:
            case {"job": number, "answer": answer}:
                self._waiting.pop(number).set_result(answer)
            case {"job": number, "fault": [cause, values]}:
                reason = Reason.of(Cause[cause], **values)
                self._waiting.pop(number).set_exception(HardwareError(reason))
            case {"watch": self._watch, "spots": spots}:
                seen = {spot: on if on is None else tuple(on) for spot, on in spots.items()}
                self._latest = SpotsSeen(seen)
                if seen:
                    self._restart_gap_ms = RESTART_AFTER_MS
            case {"watch": self._watch, "fault": [cause, values]}:
                self._latest = Reason.of(Cause[cause], **values)
            case {"fatal": cause}:
                raise HardwareError(Reason.of(Cause[cause]))

    def _give_up(self, reason: str, now_ms: int) -> None:
        assert isinstance(reason, Reason)
        self._latest = reason
        self.close()
        self._restart_ms = now_ms + self._restart_gap_ms
        self._restart_gap_ms = min(self._restart_gap_ms * 2, LONGEST_RESTART_MS)

    def _fail_jobs(self) -> None:
        latest = self._latest
        reason = latest if isinstance(latest, Reason) else Reason.of(Cause.CAMERA_STOPPED)
        while self._waiting:
            self._waiting.popitem()[1].set_exception(HardwareError(reason))

    def _news(self, unwatchable: Reason | None) -> Reading | None:
        """A fault of the camera comes before one of its teaching."""
        latest = (
            unwatchable if unwatchable and isinstance(self._latest, SpotsSeen) else self._latest
        )
        reading = SensorsLost(latest) if isinstance(latest, Reason) else latest
        if reading is self._told or reading == self._told:
            return None
        self._told = reading
        return reading
