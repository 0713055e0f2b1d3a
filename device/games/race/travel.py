"""The screens that ask for a race pawn to be moved."""

from dataclasses import dataclass
from enum import Enum, auto

from device.art.font import BOLD, FIGURES, SMALL
from device.games.race.labels import field_name, lane_name, race_of
from device.games.race.tracking.fixes import Fix, Trouble
from device.games.race.tracking.tracker import Hiding, Progress
from device.language import Text, Words
from device.play import PawnScreen
from device.players import Seat
from device.saves.match import Match
from device.screens import Canvas, Footer, Notice, PawnMove, Screen
from device.screens.layout import BESIDE_PICTURE, TEXT_WIDTH
from rules.place import START, Place


class Says(Enum):
    """How much the voice needs beside a move's heading."""

    PAWN_AND_PLACE = auto()
    PAWN = auto()
    """The heading names the place."""
    PLACE = auto()
    """The heading names the player."""
    NO_MORE = auto()
    """The pawn is under way, and both have been said."""
    NOTHING = auto()
    """The pawn has arrived. A child who heard the order now would move it again."""


@dataclass(frozen=True)
class Travel(PawnScreen):
    """A pawn's way, in large figures."""

    heading: Words
    move: PawnMove
    footer: Footer
    says: Says = Says.PAWN_AND_PLACE
    request: Words = ""
    """Asks a person to move it for the computer. It is said, and shown in the footer's place."""

    @property
    def asks(self) -> PawnMove | None:
        return self.move

    @property
    def picture(self) -> str:
        return Seat(self.move.colour).portrait

    @property
    def portraits(self) -> tuple[str, ...]:
        return (self.picture,)

    @property
    def start(self) -> Words:
        return "" if self.move.start is None else field_name(Place(self.move.start))

    @property
    def end(self) -> Words:
        return field_name(self.move.end)

    @property
    def note(self) -> Words:
        return lane_name(self.move.end)

    @property
    def _where_to(self) -> Words:
        return Text("voice.to-field" if isinstance(self.end, str) else "voice.to", place=self.end)

    def draw(self, canvas: Canvas) -> None:
        canvas.heading(self.heading)
        canvas.picture(self.picture, 0, 18)
        parts = [text for text in (canvas.say(self.start), "→", canvas.say(self.end)) if text]
        # Large figures wherever they fit; the field that the pawn leaves gives way first.
        for start_font, arrow_font in ((FIGURES, FIGURES), (BOLD, BOLD), (SMALL, SMALL)):
            fonts = [start_font, arrow_font, FIGURES][-len(parts) :]
            fonts = [
                BOLD if font.missing(text) else font
                for font, text in zip(fonts, parts, strict=True)
            ]
            widths = [font.width(text) for font, text in zip(fonts, parts, strict=True)]
            spare = TEXT_WIDTH - sum(widths) - 3 * (len(parts) - 1)
            if spare >= 0:
                break
        x = BESIDE_PICTURE + max(spare, 0) // 2
        for text, font, width in zip(parts, fonts, widths, strict=True):
            canvas.line(text, x, 28 - font.height // 2, width, (font,), spoken=False)
            x += width + 3
        canvas.words.append(" ".join(parts))
        canvas.line(self.note, BESIDE_PICTURE, 40, TEXT_WIDTH, align="centre")
        canvas.footer(self.request or self.footer)

    def sentences(self) -> list[Words]:
        if self.says is Says.NOTHING:
            return []
        if self.says is Says.NO_MORE:
            return [self.heading]
        return [
            "" if self.says is Says.PLACE else self.move.owner,
            self.heading,
            "" if self.says is Says.PAWN else self._where_to,
            self.note,
            self.request,
        ]


@dataclass(frozen=True)
class Removal(Travel):
    """The way of a pawn that has left the race."""

    @property
    def end(self) -> Words:
        return Text("fix.off")


@dataclass(frozen=True)
class Recalled(Travel):
    """A move that has been made, leafed back to."""

    @property
    def asks(self) -> None:
        return None

    def sentences(self) -> list[Words]:
        return [Text("voice.moved", who=self.move.owner), self._where_to, self.note]


@dataclass(frozen=True)
class OutOfView(Travel):
    """The place of a pawn that the camera can't see."""

    def sentences(self) -> list[Words]:
        return [Text("fix.unseen"), self.heading, self.move.owner, self._where_to, self.note]


def pawn_move(match: Match, player: int, found: Place | None, target: Place | None) -> PawnMove:
    there = found and target and found.field == target.field
    seat, start = match.seat(player), found.field if found and not there else None
    return PawnMove(seat.colour, start, target, seat.title)


def on_its_way(fix: Fix, move: PawnMove, footer: Footer) -> Travel:
    """The screen for a pawn that has set out. Fields are counted only from where it surely is."""
    left = fix.leg.fields_left(fix.found) if fix.leg and fix.found else None
    if left and fix.progress in (Progress.DUE, Progress.LEFT):
        return Travel(Text("fix.more", n=left), move, footer, Says.NO_MORE)
    is_beside_it = left == 0 and fix.progress is Progress.DUE
    return Travel(Text("fix.other-lane" if is_beside_it else "fix.go-on"), move, footer)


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


def out_of_view(match: Match, fix: Fix, footer: Footer) -> Travel:
    assert fix.player is not None
    heading = Text("fix.uncover" if fix.hiding is Hiding.COVER else "fix.side-by-side")
    move = pawn_move(match, fix.player, None, fix.target)
    return (OutOfView if fix.target or fix.leg else Removal)(heading, move, footer)


def _stray(match: Match, fix: Fix, footer: Footer) -> Notice:
    assert fix.found is not None
    place = field_name(fix.found) if fix.found.field == START else str(fix.found)
    if fix.colour:
        return Notice(
            Text("fix.spare.heading"),
            Seat(fix.colour).portrait,
            Text("fix.spare.body", place=place),
            footer,
        )
    game = race_of(match)
    # Before a race whose START has no sensor, any pawn on the track belongs there.
    lining_up = match.state == game.start() and str(game.start_place(1)) not in game.spots()
    key, picture = ("line-up", "start") if lining_up else ("stray", "question")
    return Notice(Text(f"fix.{key}.heading"), picture, Text(f"fix.{key}.body", place=place), footer)
