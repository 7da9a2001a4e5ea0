"""A member finds a forced win, and has a rating for that."""
