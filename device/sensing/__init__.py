"""The kinds of sensors, and turning their readings into steady spots. It knows no game."""
