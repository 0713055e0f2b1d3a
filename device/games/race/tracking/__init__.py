"""Follows race pawns through reeds, which only say "something is here", or through a camera."""
