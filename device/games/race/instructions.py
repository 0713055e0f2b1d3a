"""The screens that ask for a race pawn to be moved."""

from device.games.race.labels import race_of
from device.games.race.tracking.fixes import Fix, Trouble
from device.games.race.tracking.tracker import Progress
from device.games.race.travel import Removal, Says, Travel, field_name
from device.language import Text
from device.saves.match import Match
from device.screens.common import Notice
from device.screens.parts import Footer
from device.screens.screen import PawnMove, Screen
from rules.place import START, Place


def pawn_move(match: Match, player: int, found: Place | None, target: Place | None) -> PawnMove:
    there = found and target and found.field == target.field
    return PawnMove(match.seat(player).colour, found.field if found and not there else None, target)


def on_its_way(fix: Fix, move: PawnMove, footer: Footer) -> Travel:
    """The screen for a pawn that has set out. Fields are counted only from where it surely is."""
    left = fix.leg.fields_left(fix.found) if fix.leg and fix.found else None
    if left is None or fix.progress is not Progress.DUE:
        return Travel(Text("fix.go-on"), move, footer)
    if left:
        return Travel(Text("fix.more", n=left), move, footer, Says.NO_MORE)
    return Travel(Text("fix.other-lane"), move, footer)


def correction(match: Match, fix: Fix, footer: Footer, *, setting_up: bool) -> Screen:
    if fix.player is None:
        return _stray(match, fix, footer)
    move = pawn_move(match, fix.player, fix.found, fix.target)
    if fix.target is None and fix.leg is None:
        return Removal(Text("fix.take-off"), move, footer, Says.PAWN)
    match fix.trouble:
        case Trouble.ASTRAY | Trouble.MISSING if fix.sure:
            heading = Text("fix.set-up" if setting_up else "fix.move")
        case Trouble.ASKEW:
            heading = Text("fix.squarely" if fix.sure else "fix.is-it-square")
        case Trouble.LATE | Trouble.UNDER_WAY:
            return on_its_way(fix, move, footer)
        case _:
            heading = Text("fix.belongs")
    return Travel(heading, move, footer)


def _stray(match: Match, fix: Fix, footer: Footer) -> Notice:
    assert fix.found is not None
    game = race_of(match)
    # Before a race whose START has no sensor, any pawn on the track belongs there.
    lining_up = match.state == game.start() and str(game.start_place(1)) not in game.spots()
    key, picture = ("line-up", "start") if lining_up else ("stray", "question")
    place = field_name(fix.found) if fix.found.field == START else str(fix.found)
    return Notice(Text(f"fix.{key}.heading"), picture, Text(f"fix.{key}.body", place=place), footer)
