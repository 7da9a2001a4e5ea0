class ArenaError(Exception):
    """Says why a match cannot start or go on, as a sentence for whoever ran it."""
