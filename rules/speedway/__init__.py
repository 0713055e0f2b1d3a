"""Żużel: four lanes, coloured places, lap tokens and crashes."""

from rules.speedway.board import COLOUR_STEPS, FIELDS, HALF_WAY, LANES, TRACK, Colour, SpeedwayBoard
from rules.speedway.game import MOST_LAPS, TOKEN_MODES, Speedway
