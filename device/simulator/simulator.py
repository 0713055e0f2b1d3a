"""Stands between the page and the bench. It runs on the box's own thread."""

from collections import deque
from collections.abc import Iterable
from typing import Any

from device.art.pictures import as_base64
from device.box.box import Box
from device.box.page_view import PageView
from device.simulator.bench import Bench
from device.simulator.commands import (
    Command,
    Disturb,
    Drop,
    Lift,
    Nudge,
    Push,
    Receipt,
    SetCamera,
    SetDownAnew,
    SetSelfMoving,
)
from device.simulator.fingers import Fingers
from device.simulator.page_camera import PageCamera
from device.simulator.page_pawns import PagePawns
from device.web.topics import Topics

_FULL_CONTRAST = 255
# A viewer may skip messages, so each repeats the piezo's last changes.
_PIEZO_CHANGES_KEPT = 16


class Simulator:
    def __init__(self, bench: Bench, box: Box) -> None:
        self._bench = bench
        self._fingers = Fingers(bench.buttons)
        self._pawns = PagePawns()
        self._camera = PageCamera(box, bench.tabletop)
        self._topics = Topics()
        self._piezo: deque[tuple[int, int]] = deque(maxlen=_PIEZO_CHANGES_KEPT)
        self._seen: dict[str, object] = {}
        self._receipts: dict[int, str] = {}
        """Each viewer's latest."""
        self._switched = False
        """Until a page sets the switch, one that remembers its position may do so."""

    def step(
        self, view: PageView, commands: Iterable[tuple[int, Command | None]], now_ms: int
    ) -> dict[str, Any]:
        """Carry out the viewers' commands, and give the page's topics that have changed."""
        for viewer, command in commands:
            self._carry_out(viewer, command)
        self._fingers.step(now_ms)
        self._pawns.step(view, now_ms, under_camera=self._camera.is_on)
        self._camera.step(view.position, self._pawns.pawns, self._pawns.version)
        # The box's menu may swap the sensor board for another.
        reeds = self._bench.reeds
        if self._is_new("reeds", (reeds, self._pawns.version)):
            reeds.set_closed(self._pawns.closed_reeds(reeds.count))
        return self._topics.news(view) | self._bench_news(now_ms)

    def _carry_out(self, viewer: int, command: Command | None) -> None:
        match command:
            case Push(button, down):
                self._fingers.push(viewer, button, down=down)
            case Lift(pawn):
                self._pawns.lift(viewer, pawn)
            case Drop(pawn, spot):
                self._pawns.drop(pawn, spot)
            case SetSelfMoving(on):
                self._pawns.set_self_moving(on)
                self._switched = True
            case SetCamera(on):
                self._camera.switch(on)
            case Disturb(what, on):
                self._camera.disturb(what, on)
            case Nudge():
                self._bench.tabletop.nudge()
            case SetDownAnew():
                self._bench.tabletop.set_down_anew()
            case Receipt(receipt):
                self._receipts[viewer] = receipt
            case None:
                self._receipts.pop(viewer, None)
                self._fingers.let_go(viewer)
                self._pawns.let_go(viewer)

    def _bench_news(self, now_ms: int) -> dict[str, Any]:
        oled, lamp, hz = self._bench.oled, self._bench.lamp, self._bench.piezo.hz
        rgb = lamp.rgb if lamp else None
        news: dict[str, Any] = {}
        if self._is_new("oled", oled.version):
            pixels = as_base64(oled.image())
            news["oled"] = {"pixels": pixels, "brightness": oled.contrast / _FULL_CONTRAST}
        if self._is_new("lamp", rgb):
            news["lamp"] = {"rgb": rgb}
        if self._is_new("piezo", hz):
            self._piezo.append((now_ms, hz))
            news["piezo"] = list(self._piezo)
        if self._is_new("table", (self._pawns.version, *self._receipts.values())):
            news["table"] = self._describe_table()
        if self._is_new("camera", self._camera.state):
            news["camera"] = self._camera.describe()
        return news

    def _is_new(self, part: str, value: object) -> bool:
        is_new = part not in self._seen or self._seen[part] != value
        self._seen[part] = value
        return is_new

    def _describe_table(self) -> dict[str, Any]:
        pawns = [
            {"id": p.id, "player": p.player, "spot": p.spot, "lifted": p.lifted_by is not None}
            for p in self._pawns.pawns
        ]
        return {
            "self_moving": self._pawns.self_moving,
            "switched": self._switched,
            "pawns": pawns,
            "receipts": list(self._receipts.values()),
        }
