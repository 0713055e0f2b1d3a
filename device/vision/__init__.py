"""Finds pawns in pictures. It needs OpenCV, so the box leaves it to a process of its own."""
