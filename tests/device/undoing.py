"""Taking moves back, with the buttons and by the screen alone."""

from tests.device.table import BACK, NEXT, ROLL


def undo(table, times):
    """That many times, or for as long as the menu offers it. Returns how often it did."""
    for done in range(times):
        while not table.says.startswith("Menu"):
            table.press(BACK)
        table.press(NEXT)
        if not table.says.startswith("Menu | Undo"):
            table.press(BACK)
            return done
        table.press(ROLL)
    return times
