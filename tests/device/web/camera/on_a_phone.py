"""A parent at the Camera tab in Chromium, whose finger misses. Every touch is counted."""

import math
import time
from random import Random

from tests.device.simulator.session import PHONE
from tests.device.web.camera.finger import CORNERS, Finger
from tests.device.web.phones.home import ROUND_MS, back_to_the_game, invite
from tests.device.web.phones.visitor import Visitor, address_of

# In the phone's pixels, of which 6 make a millimetre. A drag ends under the magnifying glass.
TAP_PX, DRAG_PX = 4, 1
DOUBLE_TAP_S = 0.65
EDGE_PX = 25
"""A trace is broken off this near to the picture's edge."""


class ParentOnAPhone(Visitor):
    def __init__(self, browser, table, viewport=PHONE, seed=0):
        super().__init__(browser, table, address_of(invite(table)), viewport)
        self.until(self.page.locator("#tabs").is_visible)
        back_to_the_game(table)
        self.touches, self.drags, self._chance = 0, 0, Random(seed)
        self._screen = self.page.context.new_cdp_session(self.page)
        self._calm_s = 0

    def until(self, condition):
        def is_met():
            if self.table.box.camera._jobs:
                self.table.wait(ROUND_MS)
            return condition()

        super().until(is_met)

    def press(self, *names):
        for name in names:
            button = self.button(name)
            self.until(button.is_visible)
            self.page.wait_for_timeout(max(self._calm_s - time.monotonic(), 0) * 1000)
            button.tap()
            self._calm_s = time.monotonic() + DOUBLE_TAP_S
            self.touches += 1

    def reaches(self, step):
        self.until(self.page.locator(f'[data-step="{step}"] image[href]').count)
        self._settle()

    def rings(self):
        """Each pawn's ring on the picture, as its colour and its spot."""
        return dict(
            self.page.locator(".ring").evaluate_all(
                "all => all.map(r => [r.dataset.colour, r.closest('[data-spot]').dataset.spot])"
            )
        )

    def spots(self):
        """Where the page has each spot, in the picture's pixels."""
        return self.page.locator("[data-step] [data-spot]").evaluate_all(
            """all => Object.fromEntries(all.map((spot) => {
              const { e, f } = spot.transform.baseVal[0].matrix;
              return [spot.dataset.spot, [e, f]];
            }))"""
        )

    def tap_corners(self, points):
        for corner in CORNERS:
            self.tap(points[corner])

    def tap(self, point):
        self._stroke([self._off(self._on_screen()(point), TAP_PX)])

    def trace(self, points, spots):
        """Draws through these spots, lifting the finger whenever it comes to the edge."""
        ahead = Finger(points, self._chance.random()).along(spots)
        while ahead:
            on_screen, inside = self._on_screen(), self._inside()
            line = [on_screen(point) for point in ahead]
            reach = next((at for at, point in enumerate(line) if not inside(point)), len(line))
            if reach < min(3, len(line)):
                self.bring(ahead[0])
            else:
                self._stroke([self._off(line[0], TAP_PX / 2), *line[1:reach]])
                ahead = ahead[reach - 1 :] if reach < len(line) else []

    def bring(self, point):
        """Moves that point towards the middle, with two fingers."""
        box = self._frame()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        way = [
            max(-70, min(a - b, 70)) for a, b in zip(middle, self._on_screen()(point), strict=True)
        ]
        path = [
            [at + far * share for at, far in zip(middle, way, strict=True)] for share in (-1, 0, 1)
        ]
        self._stroke(path, fingers=2)

    def adjust(self, points, tolerance=0.25):
        """Drags the worst ring to its place, until all are near enough."""
        while True:
            misses = Finger(points).misses(spots := self.spots())
            worst = max(misses, key=misses.get)
            if misses[worst] <= tolerance:
                return
            assert self.drags < 60
            for _ in range(3):
                if not self._inside()(self._on_screen()(spots[worst])):
                    self.bring(spots[worst])
            on_screen = self._on_screen()
            grip = [self._chance.gauss(0, TAP_PX / 2) for _ in "xy"]
            ends = on_screen(spots[worst]), self._off(on_screen(points[worst]), DRAG_PX)
            self._stroke([(x + grip[0], y + grip[1]) for x, y in ends])
            self.drags += 1

    def _frame(self):
        return self.page.locator(".photo").bounding_box()

    def _inside(self):
        box = self._frame()
        return lambda point: (
            EDGE_PX < point[0] - box["x"] < box["width"] - EDGE_PX
            and EDGE_PX < point[1] - box["y"] < box["height"] - EDGE_PX
        )

    def _on_screen(self):
        scale, left, top = self.page.locator(".photo .view").evaluate(
            "view => { const { a, e, f } = view.getScreenCTM(); return [a, e, f]; }"
        )
        return lambda point: (left + point[0] * scale, top + point[1] * scale)

    def _off(self, point, off_px):
        return [value + self._chance.gauss(0, off_px) for value in point]

    def _stroke(self, path, fingers=1):
        def send(kind, *points):
            touches = [
                {"x": x + 40 * finger, "y": y, "id": finger}
                for x, y in points
                for finger in range(fingers)
            ]
            self._screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

        send("touchStart", last := path[0])
        for point in path[1:]:
            if math.dist(point, last) > 6 or point is path[-1]:
                send("touchMove", last := point)
        send("touchEnd")
        self.touches += 1
        self._settle()

    def _settle(self):
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.until(lambda: not self.page.locator(".photo.working, .photo[aria-busy]").count())
