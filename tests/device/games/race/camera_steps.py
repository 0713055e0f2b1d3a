"""A race under a camera that can be made to misread, with its pawns where a test begins."""

from device.box.box import SpotsSeen
from tests.device.camera_tables import IdealCameraTable
from tests.device.games.race.steps import PLAIN, stand


class MisreadingTable(IdealCameraTable):
    """It keeps its `screens`. `forced` has what the camera makes of a spot, whatever is there."""

    def _reading(self):
        reading = super()._reading()
        return SpotsSeen(reading.spots | self.forced) if isinstance(reading, SpotsSeen) else reading

    def _run(self, duration_ms, step_ms):
        for left_ms in range(duration_ms, 0, -self.step_ms):
            super()._run(min(left_ms, self.step_ms), step_ms)
            if [self.screen] != self.screens[-1:]:
                self.screens.append(self.screen)


def race_from(sit_down, *standing, config=""):
    """Żużel with no coloured places if the places have lanes, and otherwise Dakar."""
    has_lanes = "/" in standing[0]
    game = ("speedway",) if has_lanes else ("dakar", "--rule", "throw_off=false")
    flags = ("--players", str(len(standing)), "--game", *game)
    board = PLAIN if has_lanes else None
    table = sit_down(*flags, kind=MisreadingTable, config=config, board=board)
    stand(table, *standing)
    return table
