"""Screens as values that draw themselves, and the canvas that they draw on."""
