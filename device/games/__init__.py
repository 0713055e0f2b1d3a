"""The families of games, the table that lists them, and the game in hand."""
