"""A member plays the computer, with hints and undo."""
