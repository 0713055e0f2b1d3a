"""The box's own menus: home, the game menu, settings, results, sensors and phones."""
