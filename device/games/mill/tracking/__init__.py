"""Follows mill pawns through sensors that only say "something is here"."""
