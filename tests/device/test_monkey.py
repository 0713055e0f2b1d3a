"""A seeded monkey at the table.

It presses, holds, waits, moves pawns, uses the menus and restarts the box. After each deed the
screen must fit, the log must replay, and no throw may come from nowhere. At the end a sensible
player must be able to play on.
"""

from collections import deque
from random import Random

import pytest

from device.box.page_view import PageViewCache
from device.games.catalogue import family_of
from device.language import Text, language
from device.screens.screen import render
from device.ui.menu import Menu
from rules import GAMES
from rules.actions import Roll
from tests.device.table import BACK, NEXT, PREVIOUS, ROLL, SENSORS, QuickTable

SHORT_BOARDS = {
    "speedway": 'game = "speedway"\nlearning = true\n[colours]\ngreen = [3]\nred = ["2/1"]\n',
    "dakar": 'game = "dakar"\nlength = 14\n[fields]\n2 = {wait = 2}\n4 = {again = true}\n'
    "5 = {move = -4}\n7 = {restart = true}\n9 = {move = 9}\n",
    "rally": 'game = "rally"\nlength = 12\n[fields]\n3 = {wait = 1}\n4 = {goto = 12}\n'
    "7 = {hospital = 2}\n8 = {goto = 1}\n",
}


class Monkey:
    def __init__(self, folder, seed):
        self.chance = chance = Random(seed)
        game = list(GAMES)[seed % len(GAMES)] if seed % 2 else chance.choice(list(SHORT_BOARDS))
        flags = ["--game", game]
        if game in SHORT_BOARDS:
            flags += ["--players", str(chance.randint(2, 4))]
        if game == "speedway":
            tokens = chance.choice(["auto", "claim", "strict"])
            flags += ["--rule", f"laps={chance.randint(1, 2)}", "--rule", f"tokens={tokens}"]
        config = (
            f'language = "{chance.choice(["pl", "en"])}"\n'
            f"[buttons]\nroll_lockout_ms = {chance.choice([0, 2000])}\n"
            + chance.choice(["", SENSORS])
        )
        board = chance.choice([SHORT_BOARDS.get(game)] * 3 + [None])
        self.table = QuickTable(folder, *flags, config=config, board=board, seed=seed)
        self.deeds = deque([f"{flags} {config!r}"], maxlen=12)
        self._checked = None

    def play(self, steps):
        deeds = {
            self.roll: 36, self.arrow: 12, self.back: 4, self.hold: 3, self.wait: 14,
            self.obey: 14, self.meddle: 5, self.use_menu: 7, self.restart: 1, self.come_back: 6,
            self.undo: 2, self.hand_over: 1,
        }  # fmt: skip
        for deed in self.chance.choices(list(deeds), list(deeds.values()), k=steps):
            match = self.table.match
            before = self._throws_by_people(match)
            self.deeds.append(f"{deed.__name__} at {type(self.table.scene).__name__}")
            deed()
            if self.table.box.farewell:
                self.restart()
            elif self.table.match is match and deed in (self.wait, self.obey, self.meddle):
                assert self._throws_by_people(match) == before, "a throw came or went by itself"
            self.look()
        self.check_the_log()
        self.play_on()

    # Deeds.

    def roll(self):
        self.table.press(ROLL)

    def arrow(self):
        self.table.press(*[self.chance.choice([PREVIOUS, NEXT])] * self.chance.randint(1, 3))

    def back(self):
        self.table.press(BACK)

    def hold(self):
        self.table.hold(self.chance.choice([ROLL, ROLL, ROLL, NEXT, BACK]))

    def wait(self):
        self.table.wait(self.chance.choice([100, 600, 2500, 2500, 7000]))

    def obey(self):
        self.table.obey()
        self.table.wait(500)

    def meddle(self):
        table, chance = self.table, self.chance
        if chance.random() < 0.1:
            table.lift(*table.pawns)
        elif table.pawns and chance.random() < 0.6:
            table.lift(chance.choice(table.pawns))
        if chance.random() < 0.7:
            table.set(chance.choice(table.box.position.game.spots()))
        table.wait(chance.choice([100, 500, 1500]))

    def use_menu(self):
        self.table.press(BACK)
        for _ in range(self.chance.randint(1, 4)):
            if isinstance(menu := self.table.scene, Menu):
                self.table.press(*[NEXT] * self.chance.randrange(min(len(menu.options), 14)))
                self.look()
                self.table.press(ROLL)
                self.look()

    def undo(self):
        if self._open_entry("menu.undo"):
            before = len(self.table.match.history)
            self.table.press(ROLL)
            asks_first = isinstance(self.table.scene, Menu) and len(self.table.scene.options) == 2
            assert len(self.table.match.history) < before or asks_first, "undo took nothing back"

    def hand_over(self):
        if self._open_entry("seats.label"):
            for _ in range(2):
                self.table.press(ROLL, *[NEXT] * self.chance.randint(0, 3))
            self.table.press(ROLL)

    def _open_entry(self, key):
        """Go to this entry of the game's menu, if BACK opens one that has it."""
        self.come_back()
        self.table.press(BACK)
        menu = self.table.scene
        found = isinstance(menu, Menu) and Text(key) in [option.label for option in menu.options]
        if found:
            self.table.show(Text(key))
        return found

    def come_back(self):
        for _ in range(30):
            if len(self.table.box.stage.scenes) > 1:
                self.table.press(BACK)

    def restart(self):
        table = self.table
        match = table.match
        number, actions, state, over = match.number, table.actions, match.state, match.over
        table.restart(*(table.flags if self.chance.random() < 0.3 else ()))
        if table.match.number == number:
            assert (table.actions, table.state, table.match.over) == (actions, state, over)
        else:
            assert over or table.launch.flags.game, "an unfinished game was not offered"

    # Checks.

    def look(self):
        box = self.table.box
        if box.screen != self._checked:
            self._checked = box.screen
            canvas = render(box.screen, language(box.settings.language))
            assert not canvas.faults, (canvas.faults, box.screen)
            PageViewCache(box).look(canvas)

    def check_the_log(self):
        match, box = self.table.match, self.table.box
        for screen in family_of(match.game).replay(match, box.settings.say)[-15:]:
            canvas = render(screen, language(box.settings.language))
            assert not canvas.faults, (canvas.faults, screen)
        # A corrected colour changes what the earlier throws would do.
        if match.game == match.game_at_start:
            state = match.game.start()
            for entry in match.entries:
                state, _ = match.game.apply(state, entry.action)
            assert state == match.state, "replay differs from play"

    def play_on(self):
        table = self.table
        self.come_back()
        while isinstance(table.scene, Menu) and table.scene.index:
            table.press(PREVIOUS)
        before = (table.match.number, table.match.record_count)
        for _ in range(25):
            self.obey()
            table.wait(2500)
            self.roll()
            self.look()
            if table.box.farewell or (table.match.number, table.match.record_count) != before:
                return
        raise AssertionError(f"dead end at {type(table.scene).__name__}: {table.says}")

    @staticmethod
    def _throws_by_people(match):
        throws = (entry for entry in match.entries if isinstance(entry.action, Roll))
        return sum(not match.seat(entry.player).level for entry in throws)


@pytest.mark.parametrize("seed", range(18))
def test_nothing_that_a_monkey_does_breaks_the_box(tmp_path, seed):
    monkey = Monkey(tmp_path, seed)
    try:
        monkey.play(300)
    finally:
        monkey.table.close()
        print(*monkey.deeds, sep="\n")
