"""Measures what the page costs the box's thread: `python -m tests.device.web.phones.timing`."""

import statistics
import tempfile
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path

from device.games.race.screens import Die
from device.machine.loop import STEP_MS
from tests.device.table import ROLL, Table
from tests.device.web.phones.home import ANY_PORT, Viewer

THROWS = 30
BOARD = 'game = "dakar"\nlength = 400\n[rules]\nentry = [1, 2, 3, 4, 5, 6]\n[fields]\n'


class RealTable(Table):
    """Has the box's real threads."""

    threaded = True

    def step_ms(self):
        """Runs one step of the main loop, and gives how long it took."""
        time.sleep(STEP_MS / 1000)
        self.now_ms += STEP_MS
        began = time.perf_counter()
        self.machine.step(self.now_ms)
        return (time.perf_counter() - began) * 1000

    def throw_ms(self):
        """The box's work, from the press until the die is drawn tumbling."""
        self.wait_until("Throw", limit_ms=10**9)
        self.bench.buttons[ROLL].tap(self.now_ms + 1, 60)
        spent_ms = 0
        while not isinstance(self.screen, Die):
            spent_ms += self.step_ms()
        return spent_ms


def report(what, times_ms):
    print(f"{what}: median {statistics.median(times_ms):.1f} ms, longest {max(times_ms):.1f} ms")


def main():
    with ExitStack() as held:
        folder = Path(held.enter_context(tempfile.TemporaryDirectory()))
        table = RealTable(folder, "--game", "dakar", config=ANY_PORT, board=BOARD)
        box = held.enter_context(closing(table)).box
        report("a throw, page off", [table.throw_ms() for _ in range(THROWS)])

        box.data.preferences.choose("phones", True)
        steps_ms = []
        while box.phones.status.state != "ready":
            began = time.perf_counter()
            table.step_ms()
            steps_ms.append((time.perf_counter() - began) * 1000)
        report("from one step to the next, while the page starts", steps_ms)

        port, token = box.phones.status.port, box.data.paired_phones.add()
        held.enter_context(Viewer(port, token, receive_bytes=1024))
        for _ in range(20):
            threading.Thread(target=Viewer(port, token).is_cut_off, daemon=True).start()
        report(
            "a throw, 20 viewers and one that never reads",
            [table.throw_ms() for _ in range(THROWS)],
        )


if __name__ == "__main__":
    main()
