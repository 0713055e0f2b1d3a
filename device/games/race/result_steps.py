"""Turns what a throw caused into short steps, each with its picture and sound."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from device.games.race.headings import gains, heading_of
from device.games.race.labels import pips_list, strip
from device.games.race.screens import BigFigure, Die, Pair
from device.games.race.stories import Story, colour_story, field_story
from device.games.race.tracking.legs import in_order_of_hands
from device.games.race.travel import Recalled, Says, Travel
from device.language import Text, Words
from device.saves.match import Entry, Match
from device.screens import Footer, Notice, PawnMove, Screen, Strip, notice
from device.screens.layout import notice_pages
from device.ui import sounds
from rules.actions import Roll
from rules.events import Event
from rules.place import START, Place
from rules.race import ExtraThrow, Finished, Moved, RaceState, Retired, Threw
from rules.speedway import COLOUR_STEPS, Colour
from rules.speedway.events import Accident, Crashed, TokenAwarded, TokenForfeited, TokenOffered
from rules.track import EFFECTS, SingleTrack
from rules.track import events as track

# At the quick pace.
PIPS_MS = 900
STEP_MS = 2200
STORY_MS = 2800
# A pawn that is picked up and sent somewhere takes as long as one counted this far.
_JUMP_FIELDS = 2


@dataclass(frozen=True)
class Step:
    screen: Screen
    tune: sounds.Tune
    moves: tuple[Moved, ...]
    """Every move told so far, this step's included."""
    state: RaceState = field(compare=False)
    """As far as it has been told. A step that looks the same is not told again."""
    duration_ms: int = STEP_MS
    offers_token: bool = False

    @property
    def move(self) -> Moved | None:
        """The move that the step asks for, if any."""
        return self.moves[-1] if isinstance(self.screen, Travel) else None

    @property
    def fields(self) -> int:
        """How far a hand has to count."""
        if self.move is None:
            return 0
        is_lifted = self.move.end is None or not self.move.steps
        return max(abs(self.move.steps), _JUMP_FIELDS if is_lifted else 0)

    def recalled(self, footer: Footer | None = None) -> Screen:
        """Its screen, told again. It asks no hand to move."""
        screen = self.screen
        if not isinstance(screen, Travel):
            return screen
        return Recalled(screen.heading, screen.move, footer or screen.footer)


class ResultSteps:
    """The steps that tell the last entry of a match."""

    def __init__(self, match: Match, say: Callable[[Words], str]) -> None:
        self._match = match
        self._say = say
        self._entry: Entry = match.entries[-1]
        self._moves: tuple[Moved, ...] = ()
        self._told: RaceState = match.state_before_last
        """The state as far as it has been told, so that the strip gives nothing away."""
        self._stories_told: set[Story] = set()
        self._told_as_held: set[int] = set()
        self._throws_due = self._told.extra_throws
        self.steps: list[Step] = []
        for event in in_order_of_hands(self._entry.events):
            self._tell(event)
        if self._uses_a_stacked_throw():
            self._throws_to_come("stacked", self._entry.player)

    @property
    def _strip(self) -> Strip:
        return strip(self._match, self._told, self._entry.player)

    @property
    def _roll(self) -> Roll:
        assert isinstance(self._entry.action, Roll)
        return self._entry.action

    def _tell(self, event: Event) -> None:
        after: RaceState = self._entry.state
        match event:
            case Threw(player):
                thrown = Die(self._portrait(player), self._roll.dice, self._strip)
                self._add(thrown, sounds.PIPS, PIPS_MS)
            case Moved():
                self._move(event)
            case track.Bumped(player, other):
                self._pair("bump", player, other)
            case track.TurnedBack(player, other):
                self._pair("taken", player, other, "taken", sounds.BAD)
            case track.Swapped(player, other):
                self._pair("swap", player, other, "swap", sounds.SWAP)
            case Crashed(player, other):
                self._pair("crash", player, other)
            case TokenForfeited(player, lap_lost):
                key, picture = ("lap-lost", "laps") if lap_lost else ("token-lost", "token-lost")
                self._told = replace(self._told, unclaimed=None)
                self._figure(key, picture, "−1", sounds.BAD, player)
            case TokenAwarded(player, tokens) if player in after.racing():
                self._told = self._told.with_pawn(player, tokens=tokens)
                self._notice("token", "token", sounds.TOKEN, player, n=tokens)
            case TokenOffered(player) if self._may_claim(player):
                self._told = replace(self._told, unclaimed=player)
                screen = self._screen("claim", "token", player)
                self._add(screen, sounds.TOKEN, offers_token=True)
            case Accident(player, _, lost):
                self._story(colour_story(Colour.RED), sounds.CRASH)
                self._told = self._told.with_pawn(player, tokens=0)
                if lost:
                    self._figure("return", "token-lost", f"−{lost}", sounds.BAD, player, n=lost)
            case ExtraThrow(player, cause):
                self._extra_throw(player, cause)
            case track.Waits(player, field, turns):
                self._story(self._field_story(field), sounds.BAD)
                self._told = self._told.with_pawn(player, wait=turns)
                self._figure("wait", "hourglass", str(turns), sounds.WAIT, player, n=turns)
            case track.MissedTurn(player, field, left):
                self._missed_turn(player, field, left)
            case track.Visited(_, field):
                self._story(self._field_story(field), sounds.GOOD)
            case track.Held(player, field):
                self._story(self._field_story(field), sounds.BAD)
                self._told = self._told.with_pawn(player, held=True)
                self._held("stuck", player, field)
            case track.PassedOver(player, field) if player not in self._told_as_held:
                self._held("passed-over", player, field)
            case track.Freed(player):
                self._told = self._told.with_pawn(player, held=False)
                self._figure("freed", "unlocked", "", sounds.FREED, player)
            case track.AllHeld():
                self._add(notice("step.all-held", "padlock", self._strip), sounds.BAD, STORY_MS)
            case track.StillHeld(player, in_hospital):
                throws = pips_list(self._track().settings.entry)
                key, picture = ("hospital", "hospital") if in_hospital else ("held", "key")
                key = "one-die" if self._track().dice > 1 else key
                self._figure(key, picture, throws, sounds.WAIT, player, throws=throws)
            case track.Overshot(player, needed):
                self._figure("overshot", "flag", str(needed), sounds.WAIT, player, n=needed)
            case track.ThrowOffTied(tied):
                self._told = after
                self._tie(tied)
            case track.ThrowOffWon(player):
                self._told = after
                self._notice("starts", self._portrait(player), sounds.GOOD, player)
            case Finished(player, rank):
                self._leave(player)
                key, picture = ("winner", "trophy") if rank == 1 else ("placed", "podium")
                tune = sounds.FANFARE if rank == 1 else sounds.GOOD
                self._notice(key, picture, tune, player, rank=rank)
            case Retired(player):
                self._leave(player)
                self._notice("retired", "door", sounds.WAIT, player)

    def _leave(self, player: int) -> None:
        after: RaceState = self._entry.state
        told = self._told.with_pawn(player, after.pawn(player))
        self._told = replace(told, places=after.places, retired=after.retired)

    def _move(self, move: Moved) -> None:
        self._tell_why(move)
        self._moves += (move,)
        if move.end:
            in_hospital = move.cause == "hospital"
            self._told = self._told.with_pawn(
                move.player, place=move.end, in_hospital=in_hospital, wait=0
            )
        self._count_laps(move)
        seat = self._match.seat(move.player)
        way = PawnMove(seat.colour, move.start.field, move.end, seat.title)
        names_place = move.end is None or (move.cause != "throw" and move.end.field == START)
        says = Says.PAWN if names_place else Says.PAWN_AND_PLACE
        self._add(Travel(heading_of(move, self._roll.pips), way, self._strip, says), sounds.MOVE)

    def _tell_why(self, move: Moved) -> None:
        tune = sounds.GOOD if gains(move) else sounds.BAD
        if move.cause in EFFECTS:
            self._story(self._field_story(move.start.field), tune)
        elif move.cause in COLOUR_STEPS:
            self._story(colour_story(Colour(move.cause)), tune)
        elif move.cause == "opening":
            self._notice("opening", "rocket", tune, move.player)
        # A move to the last field, and not off the board, turns round there. That is said before
        # the pawn sets off, or it would pass for a win.
        game = self._match.game
        if isinstance(game, SingleTrack) and move.end == Place(game.board.length):
            self._add(notice("step.bounce", "bounce", self._strip), sounds.BOUNCE, STORY_MS)

    def _count_laps(self, move: Moved) -> None:
        """Bring the mover's lap as far as this move, which a later one may undo."""
        pawn, after = self._told.pawn(move.player), self._entry.state.pawn(move.player)
        moves = [e for e in self._entry.events if isinstance(e, Moved) and e.player == move.player]
        if move is moves[-1]:
            pawn = replace(pawn, laps=after.laps, laps_paid_ahead=after.laps_paid_ahead)
        elif move.end and move.steps > 0 and move.end.field < move.start.field:
            pawn = replace(pawn, laps=max(pawn.laps, after.laps), laps_paid_ahead=0)
        self._told = self._told.with_pawn(move.player, pawn)

    def _extra_throw(self, player: int, cause: str) -> None:
        if cause == Colour.BLUE:
            self._story(colour_story(Colour.BLUE), sounds.GOOD)
            return
        if cause == "again":
            self._story(self._field_story(self._entry.state.racing()[player].field), sounds.GOOD)
        self._throws_due += 1
        if self._throws_due > 1:
            self._throws_to_come(f"stacked-{cause}", player)
        else:
            self._notice(cause, "die", sounds.GOOD, player)

    def _uses_a_stacked_throw(self) -> bool:
        """Whether the player goes on by an extra throw that an earlier one earned."""
        entry = self._entry
        moves_on = entry.state.turn == entry.player and isinstance(entry.action, Roll)
        # The turn may also have come round again, past players who wait or have finished.
        ends_turn = any(move.cause in ("restart", "hospital") for move in self._moves)
        told = (ExtraThrow, track.Waits, track.MissedTurn, track.StillHeld)
        is_told = any(isinstance(event, told) for event in entry.events)
        return bool(self._throws_due) and moves_on and not (ends_turn or is_told)

    def _throws_to_come(self, key: str, player: int) -> None:
        self._figure(key, "again", str(self._throws_due), sounds.GOOD, player, n=self._throws_due)

    def _missed_turn(self, player: int, field: int, left: int) -> None:
        self._told = self._told.with_pawn(player, wait=left)
        story = self._field_story(field)
        remaining = Text("step.missed.left", n=left) if left else Text("step.missed.last")
        figure = f"{left + 1}→{left}"
        self._figure(
            "missed", "hourglass", figure, sounds.WAIT, player, cause=story.title, then=remaining
        )

    def _held(self, key: str, player: int, field: int) -> None:
        self._told_as_held.add(player)
        self._figure(key, "padlock", "", sounds.WAIT, player, cause=self._field_story(field).title)

    def _tie(self, tied: Sequence[int]) -> None:
        symbols = " ".join(self._match.seat(player).symbol for player in tied)
        names = ", ".join(self._say(self._match.seat(player).title) for player in tied)
        screen = self._screen("tie", "die", tied[0], players=symbols)
        said = Text("step.tie.body", players=names)
        self._add(replace(screen, said=said), sounds.REMIND)

    def _story(self, story: Story, tune: sounds.Tune) -> None:
        # A family's own text may need several screens, or be missing.
        text, duration_ms = story.text, STORY_MS
        bodies = [text] if isinstance(text, Text) else notice_pages(self._say(text)) if text else []
        if not bodies and story.has_own_picture:
            bodies = [""]
        if bodies and story in self._stories_told:
            # In a chain of geese, a glimpse of the next one parts each hop from the last.
            bodies, duration_ms = [""], PIPS_MS
        self._stories_told.add(story)
        tune = sounds.FIELD_TUNES.get(story.picture, tune)
        for body in bodies:
            self._add(Notice(story.title, story.picture, body, self._strip), tune, duration_ms)
            tune = ()

    def _pair(
        self,
        key: str,
        player: int,
        other: int,
        picture: str = "crash",
        tune: sounds.Tune = sounds.CRASH,
    ) -> None:
        seats = (self._match.seat(player), self._match.seat(other))
        self._add(Pair(Text(f"step.{key}"), seats, self._strip, picture), tune)

    def _figure(
        self,
        key: str,
        picture: str,
        figure: Words,
        tune: sounds.Tune,
        player: int,
        **arguments: Words | int,
    ) -> None:
        """Show the `heading` under that key, and say its `body`."""
        seat = self._match.seat(player)
        heading = Text(f"step.{key}.heading", **arguments)
        said = Text(f"step.{key}.body", who=seat.title, **arguments)
        self._add(BigFigure(heading, seat, picture, figure, self._strip, said), tune)

    def _notice(
        self, key: str, picture: str, tune: sounds.Tune, player: int, **arguments: Words | int
    ) -> None:
        self._add(self._screen(key, picture, player, **arguments), tune)

    def _screen(self, key: str, picture: str, player: int, **arguments: Words | int) -> Notice:
        return notice(f"step.{key}", picture, self._strip, who=self._badge(player), **arguments)

    def _add(
        self,
        screen: Screen,
        tune: sounds.Tune,
        duration_ms: int = STEP_MS,
        *,
        offers_token: bool = False,
    ) -> None:
        self.steps.append(Step(screen, tune, self._moves, self._told, duration_ms, offers_token))

    def _may_claim(self, player: int) -> bool:
        # The computer claims for itself.
        return self._entry.state.unclaimed == player and not self._match.seat(player).level

    def _track(self) -> SingleTrack:
        assert isinstance(self._match.game, SingleTrack)
        return self._match.game

    def _field_story(self, field: int) -> Story:
        return field_story(self._track().board.fields[field], field)

    def _portrait(self, player: int) -> str:
        return self._match.seat(player).portrait

    def _badge(self, player: int) -> Text:
        return self._match.seat(player).badge
