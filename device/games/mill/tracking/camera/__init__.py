"""Following a mill board in a camera's still pictures, which tell colours but little order."""
