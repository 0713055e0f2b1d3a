"""Settings > Phones: switching their page on, and pairing."""
