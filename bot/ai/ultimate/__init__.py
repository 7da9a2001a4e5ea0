"""The computer players of Ultimate."""
