"""A family at the table, for tests that read as play: press, move a pawn, wait, look.

`Table` is the whole machine on simulated pins, bus and reeds, under a virtual clock. Every frame
that it draws must fit the screen. `QuickTable` starts at the box's events, for long runs.
"""

from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from device.box.box import Box, SensorsRead, Tick
from device.box.eager_fingers import ON_THE_BOX
from device.cli.launch import launch_from
from device.cli.main import build_parser
from device.computer.thinker import Thinker
from device.language import language
from device.machine.intervals import TICK_MS
from device.machine.machine import CLOSING_STEP_MS, Machine
from device.saves.data_folder import DataFolder
from device.screens.screen import render
from device.settings import Settings
from device.simulator.bench import Bench
from device.simulator.loaded_die import LoadedDie
from device.simulator.standing_pawns import reed_layout
from device.ui.menu import Menu
from drivers.buttons import Button, ButtonEvent, Gesture
from drivers.simulated.espeak import SimulatedEspeak
from drivers.speech import Speaker

ROLL, PREVIOUS, NEXT, BACK = Button
SENSORS = '[sensors]\nkind = "shift"\n'


class LoadedDieAndLots(LoadedDie):
    """The lots for who starts a mill game come from `next` too."""

    def _loads(self, outcomes):
        return True


class Table:
    """`flags` are those of `boardside run`. English unless `config` says otherwise."""

    forgiving = False
    """A real box recovers from an exception in a scene. Here it fails the test."""
    threaded = False

    def __init__(
        self, folder, *flags, config="", pace="quick", board=None, seed=1, simulated=False
    ):
        self.folder = folder
        self.data_dir = folder / "data"
        folder.mkdir(parents=True, exist_ok=True)
        speech = "" if "language" in config else 'language = "en"\n'
        speech += f'pace = "{pace}"\n' if pace and "pace" not in config else ""
        (folder / "config.toml").write_text(speech + config, encoding="utf-8")
        self._flags = ["--data-dir", str(self.data_dir), "--config", str(folder / "config.toml")]
        self._simulated = simulated
        self.die = LoadedDieAndLots(seed)
        self.pawns = []
        """The spots on which something stands; a spot twice for two pawns."""
        self.screens = []
        """Every screen shown, in order."""
        self.wire_of = None
        """Spot to reed, for a board that is not wired in natural order."""
        self.forced = {}
        """Spot to True for a reed stuck closed, or False for a dead one."""
        self._parts = ExitStack()
        if board is not None:
            (folder / "board.toml").write_text(board, encoding="utf-8")
            flags = (*flags, "--board", str(folder / "board.toml"))
        self.flags = flags
        self.restart(*flags)

    def restart(self, *flags):
        """Switch off and on again, with these flags. The pawns stay where they are."""
        self._parts.close()
        args = build_parser().parse_args(["run", *self._flags, *flags])
        self.launch = launch_from(args, simulated=self._simulated)
        self.now_ms = 0
        self._switch_on()
        self.feel()
        self.wait(100)

    def close(self):
        self._parts.close()

    # What can be seen.

    @property
    def screen(self):
        return self.box.screen

    @property
    def says(self):
        return " | ".join(self.machine.outputs.canvas.words)

    @property
    def match(self):
        return self.box.current.match

    @property
    def state(self):
        return self.match.state

    @property
    def actions(self):
        return [str(entry.action) for entry in self.match.entries]

    @property
    def scene(self):
        return self.box.stage.top

    # Time.

    def wait(self, duration_ms):
        self._run(duration_ms, TICK_MS)

    def wait_until(self, condition, limit_ms=60_000):
        """Wait for a condition, or for some words on the screen. Returns how long it took."""
        met = condition if callable(condition) else lambda: condition in self.says
        began_ms = self.now_ms
        while not met():
            assert self.now_ms - began_ms < limit_ms, f"{condition} never came: {self.says}"
            self.wait(TICK_MS)
        return self.now_ms - began_ms

    # Buttons.

    def press(self, *buttons, held_ms=60):
        """Press calmly: never so soon that it would be taken for a double tap."""
        for button in buttons:
            self.rest_hand(button)
            self.tap(button, held_ms=held_ms)

    def rest_hand(self, button=ROLL):
        while self.box.fingers.is_too_soon(ON_THE_BOX, button):
            self.wait(100)

    def tap(self, *buttons, held_ms=60):
        for button in buttons:
            self.bench.buttons[button].tap(self.now_ms + 1, held_ms, bounce_ms=8)
            self._run(held_ms + 65, 5)

    def hold(self, button):
        self.press(button, held_ms=1700)

    def read_notices(self):
        """Wait until no notice covers the screen: a press would only dismiss it."""
        while self.box.stage.announcements:
            self.wait(500)

    def throw(self, *dice):
        self.read_notices()
        self.die.next.extend(dice)
        self.press(ROLL)

    def show(self, label):
        """Move through the open menu to the option with this label, or these words in it."""
        label = self.box.settings.say(label)
        self.read_notices()
        menu = self.scene
        assert isinstance(menu, Menu), f"no menu is open: {self.says}"
        labels = [self.box.settings.say(option.label) for option in menu.options]
        near = [at for at, text in enumerate(labels) if label in text]
        assert near, f"{label!r} is not among {labels}"
        wanted = labels.index(label) if label in labels else near[0]
        ahead = (wanted - menu.index) % len(labels)
        self.press(
            *[NEXT] * ahead if ahead * 2 <= len(labels) else [PREVIOUS] * (len(labels) - ahead)
        )

    def choose(self, *labels):
        for label in labels:
            self.show(label)
            self.press(ROLL)

    # Pawns.

    def set(self, *spots):
        self.pawns += spots
        self.feel()

    def lift(self, *spots):
        for spot in spots:
            self.pawns.remove(spot)
        self.feel()

    def move(self, start, end, rest_ms=400):
        self.lift(start)
        self.wait(100)
        self.set(end)
        self.wait(rest_ms)

    def obey(self):
        """Put every pawn just where the box asks for it now."""
        self.pawns = [spot for spots in self.box.position.wanted for spot in spots]
        self.feel()

    def feel(self):
        """Let the reeds feel the pawns."""
        closed = {*self.pawns, *self.forced} - {s for s, stuck in self.forced.items() if not stuck}
        wires = self.wire_of or self._natural_wires()
        self._close_reeds({wires[spot] for spot in closed if spot in wires})

    def _natural_wires(self):
        game = self.box.position.game
        if getattr(self, "_wired_game", None) is not game:
            self._wired_game, self._wires = game, reed_layout(game.spots())
        return self._wires

    # The machine.

    def wiring(self):
        return replace(self.bench.wiring, has_usb_speaker=lambda: False)

    def _switch_on(self):
        self.bench = Bench(self.launch.config)
        self._parts.callback(self.bench.close)
        self.machine = self._parts.enter_context(
            Machine(
                self.launch,
                self.wiring(),
                chance=self.die,
                threaded=self.threaded,
                forgiving=self.forgiving,
            )
        )
        self.box = self.machine.box
        self._canvas = None

    def _close_reeds(self, reeds):
        self.bench.close_reeds(reeds)

    def _run(self, duration_ms, step_ms):
        until_ms = self.now_ms + -(-duration_ms // step_ms) * step_ms
        while self.now_ms < until_ms:
            is_judging_a_press = self.machine.step_ms() == CLOSING_STEP_MS
            self.now_ms += 1 if is_judging_a_press else (until_ms - self.now_ms - 1) % step_ms + 1
            self.machine.step(self.now_ms)
            if (canvas := self.machine.outputs.canvas) is not self._canvas:
                self._canvas = canvas
                self.screens.append(self.box.screen)
                assert not canvas.faults, (canvas.faults, self.box.screen)


class TableWithSpeaker(Table):
    """A USB speaker is plugged in, and espeak-ng is simulated."""

    def wiring(self):
        self.espeak, self._heard = SimulatedEspeak(lambda: self.now_ms), []
        speaker = partial(Speaker, start=self.espeak.start, threaded=False)
        return replace(self.bench.wiring, open_speaker=speaker, has_usb_speaker=lambda: True)

    @property
    def heard(self):
        """Every sentence that has ended since the box was switched on."""
        self._heard += self.espeak.take_spoken()
        return self._heard

    @property
    def said(self):
        return [sentence.text for sentence in self.heard]


class QuickTable(Table):
    """The same table from button events and sensor frames upward. Nothing is drawn or recorded."""

    step_ms = 100

    @property
    def says(self):
        speech = language(self.box.settings.language)
        return " | ".join(render(self.box.screen, speech).words)

    def tap(self, *buttons, held_ms=60):
        for button in buttons:
            self.box.handle(ButtonEvent(button), self.now_ms)
            if held_ms >= 1500:
                self.wait(1500)
                self.box.handle(ButtonEvent(button, Gesture.HOLD), self.now_ms)
            self.wait(self.step_ms)

    def _switch_on(self):
        data = DataFolder(self.data_dir, threaded=False)
        self._parts.callback(data.close)
        settings = Settings(data.preferences, self.launch.config.settings)
        self.box = Box(self.launch, data, settings, self.die, Thinker(in_process=True))
        self.box.open()

    def _close_reeds(self, reeds):
        if self.box.settings.sensors != "none":
            self.box.handle(SensorsRead(frozenset(reeds), 1000), self.now_ms)

    def _run(self, duration_ms, step_ms):
        until_ms = self.now_ms + duration_ms
        while self.now_ms < until_ms:
            self.now_ms = min(self.now_ms + self.step_ms, until_ms)
            self.box.handle(Tick(), self.now_ms)
