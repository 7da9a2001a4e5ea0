"""Makes the messages of tournaments."""
