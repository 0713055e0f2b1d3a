"""The families of games, and the table that lists them."""
