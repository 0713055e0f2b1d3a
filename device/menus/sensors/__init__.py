"""Settings > Sensors: choosing their kind, teaching the box their places, and testing them."""
