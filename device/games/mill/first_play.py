"""Asks for what is printed only on the family's rule sheet: the cross mill's opening position."""

from collections.abc import Callable
from dataclasses import replace

from device.games.mill.diagrams import MILL_COLOURS, plain, spots_of
from device.games.mill.labels import is_example, player_screen
from device.games.mill.screens import Diagram, MillScreen
from device.language import Text
from device.play import Draft, Setup
from device.players import Seat
from device.screens import Screen
from device.sensing.camera_memory import Colours
from device.sensing.sensing import Sensing
from device.ui import STEP, Button, Menu, Option, Position, Scene, Stage, ask, sounds
from rules.mill import BLACK, LINES, POINTS, WHITE, Mill, in_reading_order
from rules.mill.settings import MillOpening

# Long enough for a pawn that is being slid into place to get there.
SIDE_SET_MS = 1500


def ask_opening(setup: Setup, draft: Draft, then: Callable[[], None]) -> None:
    """Ask for the opening and keep it in the board file. `then` follows, with the menus closed."""
    stage, below, game = setup.stage, setup.stage.top, draft.game()
    assert isinstance(game, Mill)
    position = draft.position()

    def done() -> None:
        stage.pop_to(below)
        then()

    def keep(opening: MillOpening) -> None:
        draft.boards.keep(draft.board_key, replace(game, opening=opening))
        # The page shows an earlier menu's board behind every menu that has none of its own.
        for scene in stage.scenes:
            if isinstance(scene, Menu):
                scene.shown()
        done()

    def edit() -> None:
        stage.push(OpeningEditor(stage, setup.watch_board(), game, position, keep))

    key = "example" if is_example(game) else "present"
    label = Text(f"mill.opening.{key}.heading")
    shown = MillScreen(
        plain(game.start()), "", label, Text(f"mill.opening.{key}.body"), Text("mill.opening.play")
    )
    # Shown before the editor opens, or it would take the simulator's pawns for the family's.
    empty = _being_set(position, MillOpening(frozenset(), frozenset()))
    set_now, note = Text("mill.opening.set.label"), Text("mill.opening.set.note")
    shown = replace(shown, footer=Text("mill.opening.other"))
    options = [
        Option(set_now, "hand", edit, note, position=empty),
        Option(label, "mill-cross", done, screen=shown, position=position),
    ]
    # The simulator has no sheet of rules to copy an opening from.
    to_copy = is_example(game) and not setup.simulated
    ask(stage, Text("mill.opening.title"), options, 0 if to_copy else 1)


def _being_set(position: Position, opening: MillOpening) -> Position:
    """The table with these pawns on it, and the others still in hand."""
    assert isinstance(position.game, Mill)
    game = replace(position.game, opening=opening)
    white, black = (max(game.pawns_each - len(side), 0) for side in (opening.white, opening.black))
    state = replace(game.start(), hand=(white, black))
    return replace(position, game=game, state=state, wanted=spots_of(state), by_hand=True)


class OpeningEditor(Scene):
    """Takes White's points, then Black's, then a last look. Buttons and pawns may be mixed."""

    def __init__(
        self,
        stage: Stage,
        sensing: Sensing,
        game: Mill,
        position: Position,
        keep: Callable[[MillOpening], None],
    ) -> None:
        self._stage, self._sensing = stage, sensing
        self._game, self._position, self._keep = game, position, keep
        self._sides: tuple[list[str], list[str]] = ([], [])
        self._sides_set = 0
        self._cursor = POINTS[0]
        self._seen: dict[str, Colours] = {}
        self._changed_ms = self._stage.now_ms

    def screen(self) -> Screen:
        opening = self._opening()
        diagram = Diagram(opening.white, opening.black)
        if self._sides_set < len(self._sides):
            colour, count = MILL_COLOURS[self._sides_set], len(self._sides[self._sides_set])
            wanted = self._game.pawns_each
            screen = player_screen(
                Seat(colour),
                replace(diagram, framed=frozenset({self._cursor})),
                Text("mill.opening.too-many" if count > wanted else f"mill.opening.{colour}"),
                Text("mill.cursor.point", point=self._cursor),
                Text("mill.opening.count", count=count, wanted=wanted),
            )
            return replace(screen, said_detail="")
        back = Text("mill.opening.back")
        if fault := self._fault():
            diagram, heading = replace(diagram, mills=self._mills()), Text("mill.fix.heading")
            return MillScreen(diagram, "", heading, Text(f"mill.opening.{fault}"), footer=back)
        heading, body = Text("mill.opening.done.heading"), Text("mill.opening.done.body")
        return MillScreen(diagram, "", heading, body, Text("mill.opening.keep"), back)

    def position(self) -> Position:
        return _being_set(self._position, self._opening())

    def tick(self) -> None:
        sight = self._sensing.sight
        seen = {point: (sight.colours or {}).get(point, ()) for point in sight.seen}
        # What a camera saw stands until it sees that point again.
        seen |= {p: pawns for p, pawns in self._seen.items() if pawns and p not in sight.watched}
        if seen != self._seen:
            changed = frozenset(point for point, _ in seen.items() ^ self._seen.items())
            for point in changed & sight.watched & self._seen.keys():
                self._remove(point)
            for point in in_reading_order(changed.intersection(seen)):
                self._set_down(point, seen[point])
            self._seen, self._changed_ms = seen, self._stage.now_ms
        elif self._stage.now_ms - self._changed_ms >= SIDE_SET_MS:
            self._next_side()

    def press(self, button: Button) -> None:
        self._stage.play(sounds.CHOOSE if button is Button.ROLL else sounds.CLICK)
        if button in STEP:
            self._step(STEP[button])
        elif button is Button.BACK:
            self._back()
        elif self._sides_set < len(self._sides):
            self._toggle()
        elif self._fault():
            self._stage.play(sounds.REFUSE)
        else:
            self._keep(self._opening())

    def _step(self, by: int) -> None:
        barred = self._sides[0] if self._sides_set else []
        while True:
            self._cursor = POINTS[(POINTS.index(self._cursor) + by) % len(POINTS)]
            if self._cursor not in barred:
                return

    def _toggle(self) -> None:
        if self._cursor in self._sides[self._sides_set]:
            self._remove(self._cursor)
        else:
            self._add(self._cursor)
        self._next_side()

    def _back(self) -> None:
        if chosen := self._sides[0] + self._sides[1]:
            self._cursor = chosen[-1]
            self._remove(self._cursor)
        else:
            self._stage.pop()

    def _add(self, point: str) -> None:
        if point not in self._sides[0] + self._sides[1]:
            self._sides_set = min(self._sides_set, 1)
            self._sides[self._sides_set].append(point)

    def _set_down(self, point: str, colours: Colours) -> None:
        """A pawn is of the side that is being set, unless its colour can be seen."""
        if not colours:
            self._add(point)
        elif len(colours) == 1 and colours[0] in MILL_COLOURS:
            number = MILL_COLOURS.index(colours[0])
            self._remove(point)
            self._sides[number].append(point)
            self._sides_set = min(self._sides_set, number)

    def _remove(self, point: str) -> None:
        for number, side in enumerate(self._sides):
            if point in side:
                side.remove(point)
                self._sides_set = min(self._sides_set, number)

    def _next_side(self) -> None:
        for side in self._sides[self._sides_set :]:
            if len(side) != self._game.pawns_each:
                return
            self._sides_set += 1
            self._stage.play(sounds.ARRIVED)
            if self._cursor in self._sides[0]:
                self._step(1)

    def _opening(self) -> MillOpening:
        return MillOpening(frozenset(self._sides[0]), frozenset(self._sides[1]))

    def _mills(self) -> tuple[tuple[str, ...], ...]:
        return tuple(line for line in LINES for side in self._sides if set(line) <= set(side))

    def _fault(self) -> str:
        """What a board file with this position would be refused for."""
        if self._mills():
            return "has-mill"
        game = replace(self._game, opening=self._opening())
        free = all(game.legal(replace(game.start(), turn=side)) for side in (WHITE, BLACK))
        return "" if free else "blocked"
