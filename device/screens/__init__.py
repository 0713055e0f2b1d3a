"""Screens as values that draw themselves, and the canvas that they draw on."""

from device.screens.canvas import FOOTER_WIDTH, Canvas, Cell, Footer, Strip
from device.screens.common import GO_ON, Choice, Notice, Rows, notice
from device.screens.screen import DIE_FACES, PawnMove, Screen, render
