"""Anyone can see a member's results."""
