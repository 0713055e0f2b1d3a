"""Single-track races: Dakar, Rajd, the Goose, and any such game that a board file describes."""

from rules.track.board import EFFECTS, WITHOUT_VALUE, Special, TrackBoard
from rules.track.game import SingleTrack
