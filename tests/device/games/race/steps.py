"""Ways to get a race to where a test begins."""

from device.box.box import Tick
from device.games.race.result import ResultScene
from device.games.race.screens import Turn
from device.language import Text
from device.play.ending import EndingScene
from rules.actions import Put
from rules.place import Place
from tests.device.table import ROLL

PLAIN = 'game = "speedway"\n[colours]\n'


def stand(table, *places):
    """Stand the players' pawns on these places, in the game and on the board."""
    for player, place in enumerate(places, 1):
        table.match.play(Put(player, Place.parse(place)))
    table.box.current.show()
    table.box.handle(Tick(), table.now_ms)  # a still machine's next tick may be far off
    table.wait(125)
    table.obey()
    table.wait(500)
    table.wait_until(lambda: not table.screen.asks)
    table.screens.clear()


def watch_result(table):
    """Let a result play out. Returns what each screen said."""
    said = []
    while isinstance(table.scene, ResultScene):
        assert len(said) < 50
        if table.says and table.says not in said[-1:]:
            said.append(table.says)
        table.wait_until(lambda now=table.says: table.says != now)
    return said


def turn(table, *dice):
    table.throw(*dice)
    return watch_result(table)


def places(table):
    return [str(pawn.place) if pawn.place else None for pawn in table.state.pawns]


def play_to_the_end(table, *, move_pawns=False):
    """With ROLL alone, as a child who can't read would."""
    while not isinstance(table.scene, EndingScene):
        assert table.now_ms < 4 * 3600_000, f"stuck at {table.says}"
        if isinstance(table.scene, ResultScene):
            table.wait(400)
        else:
            table.press(ROLL)
        if move_pawns:
            table.obey()


def complaints(table):
    keys = ("move", "set-up", "squarely", "stray.heading", "pause.heading")
    corrections = {Text(f"fix.{key}") for key in keys}
    return [screen for screen in table.screens if getattr(screen, "heading", None) in corrections]


def next_turn(table):
    table.wait_until(lambda: isinstance(table.screen, Turn), 15_000)
    return table.says.split(" | ")[0]
