"""What every game shares: set-up, seats, turns, undo, hints and the ending."""

from device.play.computer_player import PAUSE_MS, ComputerPlayer
from device.play.ending import EndingScene
from device.play.family import Family
from device.play.hint import hint_options
from device.play.house_rules import HouseRule, HouseRules
from device.play.length import Length
from device.play.page import Editor, Json, PawnScreen, Take, legend_entry, standing
from device.play.play import Play, TurnPart
from device.play.seats import Seating
from device.play.setup import Answers, Draft, Setup, last_answers, remember
from device.play.undo import undo_options
