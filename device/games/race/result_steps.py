"""Turns what a throw caused into short steps, each with its picture and sound."""

from collections.abc import Callable
from dataclasses import dataclass

from device.games.race.labels import pips_list, strip
from device.games.race.screens import Die, Pair
from device.games.race.stories import Story, colour_story, field_story
from device.games.race.tracking.legs import in_order_of_hands
from device.games.race.travel import Says, Travel
from device.language import Text, Words
from device.saves.match import Entry, Match
from device.screens import Notice, PawnMove, Screen, Strip, notice
from device.screens.layout import notice_pages
from device.ui import sounds
from rules.events import Event
from rules.place import START
from rules.race import ExtraThrow, Finished, Moved, RaceState, Retired, Threw
from rules.speedway import Colour
from rules.speedway.events import Accident, Crashed, TokenAwarded, TokenForfeited, TokenOffered
from rules.track import SingleTrack
from rules.track import events as track

PIPS_MS = 900
STEP_MS = 2200
STORY_MS = 2800


@dataclass(frozen=True)
class Step:
    screen: Screen
    tune: sounds.Tune
    moves: tuple[Moved, ...]
    """Every move told so far, this step's included."""
    duration_ms: int = STEP_MS
    offers_token: bool = False

    @property
    def move(self) -> Moved | None:
        """The move that the step asks for, if any."""
        return self.moves[-1] if isinstance(self.screen, Travel) else None


class ResultSteps:
    """The steps that tell the last entry of a match."""

    def __init__(self, match: Match, say: Callable[[Words], str], *, offer_token: bool) -> None:
        self._offer_token = offer_token
        self._match = match
        self._say = say
        self._entry: Entry = match.entries[-1]
        self._moves: tuple[Moved, ...] = ()
        self._told: RaceState = match.state_before_last
        """The state as far as it has been told, for the strip."""
        self._pips = 0
        self.steps: list[Step] = []
        for event in in_order_of_hands(self._entry.events):
            self._tell(event)

    @property
    def _strip(self) -> Strip:
        return strip(self._match, self._told, self._entry.player)

    def _tell(self, event: Event) -> None:
        match event:
            case Threw(player, pips):
                self._pips = pips
                self._add(Die(self._portrait(player), pips, self._strip), sounds.PIPS, PIPS_MS)
                return
            case Moved():
                self._move(event)
                return
            case track.Bumped(player, other):
                self._pair("bump", player, other)
                return
        # From the first consequence on, the strip may show the throw's outcome.
        self._told = self._entry.state
        match event:
            case TokenForfeited(player, lap_lost):
                key = "lap-lost" if lap_lost else "token-lost"
                self._notice(key, "token-lost", sounds.BAD, player)
            case TokenAwarded(player, tokens) if player in self._entry.state.racing():
                self._notice("token", "token", sounds.TOKEN, player, n=tokens)
            case TokenOffered(player) if self._may_claim(player):
                screen = self._screen("claim", "token", player)
                self.steps.append(Step(screen, sounds.TOKEN, self._moves, offers_token=True))
            case Crashed(player, other):
                self._pair("crash", player, other)
            case Accident(player, _, tokens_returned):
                self._story(colour_story(Colour.RED), sounds.CRASH)
                if tokens_returned:
                    self._notice("return", "token-lost", sounds.BAD, player, n=tokens_returned)
            case ExtraThrow(player, cause):
                self._extra_throw(player, cause)
            case track.Waits(player, field, turns):
                self._story(self._field_story(field), sounds.BAD)
                self._notice("wait", "hourglass", sounds.WAIT, player, n=turns)
            case track.MissedTurn(player, field, left):
                self._missed_turn(player, field, left)
            case track.StillHeld(player, in_hospital):
                throws = pips_list(self._track().settings.entry)
                key, picture = ("hospital", "hospital") if in_hospital else ("held", "key")
                self._notice(key, picture, sounds.WAIT, player, throws=throws)
            case track.Overshot(player, needed):
                self._notice("overshot", "flag", sounds.WAIT, player, n=needed)
            case track.ThrowOffTied(tied):
                symbols = " ".join(self._match.seat(player).symbol for player in tied)
                self._notice("tie", "die", sounds.REMIND, tied[0], symbols=symbols)
            case track.ThrowOffWon(player):
                self._notice("starts", self._portrait(player), sounds.GOOD, player)
            case Finished(player, 1):
                self._notice("winner", "trophy", sounds.FANFARE, player)
            case Finished(player, rank):
                self._notice("placed", "podium", sounds.GOOD, player, rank=rank)
            case Retired(player):
                self._notice("retired", "door", sounds.WAIT, player)

    def _move(self, move: Moved) -> None:
        heading: Words
        if move.cause == "throw":
            heading = Text("step.go", n=self._pips) if move.end else Text("step.to-finish")
        else:
            if move.cause not in ("crash", "bump", Colour.RED):
                self._story(self._cause_story(move), sounds.GOOD if _gains(move) else sounds.BAD)
            heading = self._effect_heading(move)
        self._moves += (move,)
        if move.end and self._told is not self._entry.state:
            self._told = self._told.with_pawn(move.player, place=move.end, in_hospital=False)
        way = PawnMove(self._match.seat(move.player).colour, move.start.field, move.end)
        names_place = move.end is None or (move.cause != "throw" and move.end.field == START)
        says = Says.PAWN if names_place else Says.PAWN_AND_PLACE
        self._add(Travel(heading, way, self._strip, says), sounds.MOVE)

    def _effect_heading(self, move: Moved) -> Words:
        if move.end is None:
            return Text("step.to-finish")
        if move.end.field == START:
            return Text("step.to-start")
        if move.steps:
            return Text("step.on" if move.steps > 0 else "step.back", n=abs(move.steps))
        if move.cause == "hospital":
            return Text("step.to-hospital")
        return Text("step.jump-on" if _gains(move) else "step.jump-back")

    def _cause_story(self, move: Moved) -> Story:
        if isinstance(self._match.game, SingleTrack):
            return self._field_story(move.start.field)
        return colour_story(Colour(move.cause))

    def _extra_throw(self, player: int, cause: str) -> None:
        if cause == Colour.BLUE:
            self._story(colour_story(Colour.BLUE), sounds.GOOD)
            return
        if cause == "again":
            self._story(self._field_story(self._entry.state.racing()[player].field), sounds.GOOD)
        self._notice(cause, "die", sounds.GOOD, player)

    def _missed_turn(self, player: int, field: int, left: int) -> None:
        story = self._field_story(field)
        remaining = Text("step.missed.left", n=left) if left else Text("step.missed.last")
        body = Text("step.missed.body", cause=story.title, remaining=remaining)
        heading = Text("step.missed.heading", who=self._badge(player))
        self._add(Notice(heading, story.picture, body, self._strip), sounds.WAIT)

    def _story(self, story: Story, tune: sounds.Tune) -> None:
        # A family's own text may need several screens, or be missing.
        text = story.text
        bodies = [text] if isinstance(text, Text) else notice_pages(self._say(text)) if text else []
        for body in bodies:
            self._add(Notice(story.title, story.picture, body, self._strip), tune, STORY_MS)
            tune = ()

    def _pair(self, key: str, player: int, other: int) -> None:
        colours = (self._match.seat(player).colour, self._match.seat(other).colour)
        self._add(Pair(Text(f"step.{key}"), colours, self._strip), sounds.CRASH)

    def _notice(
        self, key: str, picture: str, tune: sounds.Tune, player: int, **arguments: Words | int
    ) -> None:
        self._add(self._screen(key, picture, player, **arguments), tune)

    def _screen(self, key: str, picture: str, player: int, **arguments: Words | int) -> Notice:
        return notice(f"step.{key}", picture, self._strip, who=self._badge(player), **arguments)

    def _add(self, screen: Screen, tune: sounds.Tune, duration_ms: int = STEP_MS) -> None:
        self.steps.append(Step(screen, tune, self._moves, duration_ms))

    def _may_claim(self, player: int) -> bool:
        # The computer claims for itself.
        waits = self._offer_token and self._entry.state.unclaimed == player
        return waits and not self._match.seat(player).level

    def _track(self) -> SingleTrack:
        assert isinstance(self._match.game, SingleTrack)
        return self._match.game

    def _field_story(self, field: int) -> Story:
        return field_story(self._track().board.fields[field], field)

    def _portrait(self, player: int) -> str:
        return self._match.seat(player).portrait

    def _badge(self, player: int) -> Text:
        return self._match.seat(player).badge


def _gains(move: Moved) -> bool:
    if move.steps or move.end is None:
        return move.steps >= 0
    return move.end.field > move.start.field
