class ArenaError(Exception):
    """Why a match cannot start or go on, as a sentence for whoever ran it."""
