"""Short plays that show every screen of putting things right."""

from device.language import Text
from tests.device.gallery.race_journeys import leaf, pick, play
from tests.device.table import BACK, NEXT, ROLL


def journeys(sit_down, config):
    yield _laps_and_tokens(sit_down, config)
    yield from _colours(sit_down, config)


def _menu(table, *keys):
    table.read_notices()
    table.press(BACK)
    pick(table, *keys)


def _laps_and_tokens(sit_down, config):
    table = sit_down("--game", "speedway", "--rule", "laps=9", config=config)
    for lap in ("9", "5"):
        _menu(table, "race.menu.put", "common.player.red")
        table.choose("46", Text("colour.lane", lane=1), lap)
        leaf(table)
        table.press(ROLL)
    _menu(table, "menu.undo")
    _menu(table, "menu.end.label", "common.yes", "results.label", "results.games")
    table.press(ROLL, NEXT)
    return table


def _colours(sit_down, config):
    table = sit_down(
        "--game", "speedway", config=config + '[sensors]\nkind = "none"\n', simulated=True
    )
    for lanes in (Text("colour.lane", lane=4), Text("colour.all-lanes")):
        _menu(table, "race.menu.colour")
        table.choose("47", lanes, Text("colour.name.blue"))
        _menu(table, "menu.undo")
    yield table
    table = sit_down("--game", "speedway", config=config, board="learning = true")
    play(table, 4)
    _menu(table, "race.menu.put", "common.player.red")
    table.press(NEXT, ROLL, ROLL, ROLL, ROLL)
    _menu(table, "colour.call.label", "colour.name.red")
    table.read_notices()
    yield table
    table = sit_down("--game", "speedway", config=config)
    (table.data_dir / "boards" / "speedway.toml").write_text('game = "speedway"\ncolours.red = [4]')
    table.restart(*table.flags)
    play(table, 4)
    _menu(table, "colour.call.label", "colour.name.green")
    yield table
