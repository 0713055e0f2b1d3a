"""Trains the networks that judge mill positions, on games that they play against themselves."""
