import pytest

from tests.device.games.race.steps import PLAIN, stand
from tests.device.table import SENSORS


@pytest.fixture
def speedway(sit_down):
    def make(*standing, colours="", laps=3, config=SENSORS):
        flags = ("--players", str(len(standing)), "--rule", f"laps={laps}")
        table = sit_down("--game", "speedway", *flags, config=config, board=PLAIN + colours)
        stand(table, *standing)
        return table

    return make


@pytest.fixture
def dakar(sit_down):
    def make(*standing, game="dakar"):
        flags = ("--players", str(len(standing)), "--rule", "throw_off=false")
        table = sit_down("--game", game, *flags, config=SENSORS)
        stand(table, *standing)
        return table

    return make
