"""Teaching the camera a board: its pictures, spreading its spots from a few marks, its pawns."""
