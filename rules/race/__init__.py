"""What Żużel and the single-track races share."""

from rules.race.events import ExtraThrow, Finished, Moved, PawnPut, Retired, Threw
from rules.race.game import Race
from rules.race.state import Pawn, RaceState
