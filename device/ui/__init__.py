"""What every screen of the box is made of: scenes, menus, questions, settings, sounds, voice."""
