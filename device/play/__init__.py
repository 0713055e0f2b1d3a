"""What every game shares: set-up, seats, turns, undo, hints and the ending."""
