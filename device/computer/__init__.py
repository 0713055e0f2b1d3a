"""The computer players' search, run in a process of its own."""
