"""Tells the family what is wrong with a file: the config, a board, or the saved games."""

from collections.abc import Sequence

from device.box.context import Context
from device.files.errors import FileError
from device.language import Text
from device.screens.layout import fit_line
from device.screens.values import Notice, Screen
from device.ui import sounds
from device.ui.slides import Reading, Slides


def tell_file_faults(context: Context) -> None:
    """What it means for the game comes first, in the family's language. Details are in English."""
    for fault in reversed(context.data.boards.faults):
        _tell(context, _details(context, fault))
    for fault in context.launch.faults:
        body = Text("storage.config.body", name=fit_line(fault.path.name))
        summary = Notice(Text("fault.file.heading"), "settings", body, Text("storage.config.more"))
        _tell(context, [summary, *_details(context, fault)])


def tell_findings(context: Context) -> None:
    for finding in context.data.games.take_findings():
        heading, body = Text(f"storage.{finding}.heading"), Text(f"storage.{finding}.body")
        _tell(context, [Notice(heading, "sd-card", body, Text("common.next"))])
        context.stage.play(sounds.WRONG)


def _details(context: Context, fault: FileError) -> Sequence[Screen]:
    words = Text("fault.file.body", name=fault.path.name, problem=fault.problem)
    return Reading(context, Text("fault.file.heading"), words).screens


def _tell(context: Context, screens: Sequence[Screen]) -> None:
    """Nobody watches a Pi start, so over the first menu the screens wait for a press."""
    stage = context.stage
    if context.launch.game or stage.now_ms:
        for screen in screens:
            stage.announce(screen)
    else:
        stage.push(Slides(stage, screens))
