"""The six mill games."""

from rules.mill.board import LINES, POINTS, Line, coordinates, routes
from rules.mill.events import DoubleMill, MillClosed
from rules.mill.game import Mill
from rules.mill.state import BLACK, WHITE, MillState, in_reading_order, opponent
