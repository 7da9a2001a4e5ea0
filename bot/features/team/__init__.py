"""In a team game, the members of a channel play a side by voting."""
