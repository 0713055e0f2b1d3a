"""Races at the table: Żużel and the single-track games."""
