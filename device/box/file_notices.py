"""Tells the family what is wrong with a file: the config, a board, or the saved games."""

from collections.abc import Sequence

from device.box.launch import Launch
from device.files.errors import FileError
from device.language import Text
from device.saves.boards import Boards
from device.saves.games import SavedGames
from device.screens.common import Notice
from device.screens.layout import fit_line
from device.screens.screen import Screen
from device.ui import sounds
from device.ui.scene import Stage
from device.ui.slides import Reading, Slides


def tell_file_faults(stage: Stage, launch: Launch, boards: Boards) -> None:
    """What it means for the game comes first, in the family's language. Details are in English."""
    for fault in reversed(boards.faults):
        _tell(stage, launch, _details(stage, fault))
    for fault in launch.faults:
        body = Text("storage.config.body", name=fit_line(fault.path.name))
        summary = Notice(Text("fault.file.heading"), "settings", body, Text("storage.config.more"))
        _tell(stage, launch, [summary, *_details(stage, fault)])


def tell_findings(stage: Stage, launch: Launch, games: SavedGames) -> None:
    for finding in games.take_findings():
        heading, body = Text(f"storage.{finding}.heading"), Text(f"storage.{finding}.body")
        _tell(stage, launch, [Notice(heading, "sd-card", body, Text("common.next"))])
        stage.play(sounds.WRONG)


def _details(stage: Stage, fault: FileError) -> Sequence[Screen]:
    words = Text("fault.file.body", name=fault.path.name, problem=fault.problem)
    return Reading(stage, Text("fault.file.heading"), words).screens


def _tell(stage: Stage, launch: Launch, screens: Sequence[Screen]) -> None:
    """Nobody watches a Pi start, so over the first menu the screens wait for a press."""
    if launch.flags.game or stage.now_ms:
        for screen in screens:
            stage.announce(screen)
    else:
        stage.push(Slides(stage, screens))
