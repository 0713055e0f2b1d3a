"""What the checks of the box's parts work with."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from device.box.config import Config
from device.doctor.person import Person
from device.doctor.report import Report
from device.machine.loop import STEP_MS, Clock
from device.machine.wiring import Wiring

NEEDS_A_PERSON = "It needs a person at a terminal."
_ANSWERS = {"y": True, "yes": True, "t": True, "tak": True, "n": False, "no": False, "nie": False}

T = TypeVar("T")


@dataclass
class CheckTools:
    config: Config
    """With the menu's choices in place of the file's."""
    wiring: Wiring
    clock: Clock
    report: Report
    person: Person | None

    def ticks(self, limit_ms: int | None = None, step_ms: int = STEP_MS) -> Iterator[int]:
        """The time, every step, until the limit."""
        began_ms = self.clock.now_ms()
        while limit_ms is None or self.clock.now_ms() - began_ms <= limit_ms:
            now_ms = self.clock.now_ms()
            self.wiring.poll(now_ms)
            yield now_ms
            self.clock.sleep(step_ms)

    def answer(
        self,
        lines: list[str],
        choices: dict[str, T],
        meanwhile: Callable[[int], None] | None = None,
    ) -> T:
        """Ask until one of the choices is typed."""
        assert self.person is not None
        self.person.show(lines)
        for now_ms in self.ticks():
            if meanwhile:
                meanwhile(now_ms)
            if (line := self.person.typed()) in choices:
                break
            if line is not None:
                self.person.show([*lines, "That is not one of the answers."])
        self.person.show([])
        return choices[line or ""]

    def agrees(self, question: str, meanwhile: Callable[[int], None] | None = None) -> bool:
        return self.answer([f"{question} Type y or n, then Enter."], _ANSWERS, meanwhile)
