"""Single-track races: Dakar, Rajd, and any such game that a board file describes."""

from rules.track.board import EFFECTS, Special, TrackBoard
from rules.track.game import SingleTrack
