"""Files that people write, where they are installed, and writing files safely."""
