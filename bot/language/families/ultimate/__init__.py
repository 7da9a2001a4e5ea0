"""Ultimate in words."""
