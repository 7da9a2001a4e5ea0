"""What can go wrong with stored data."""


class StorageError(Exception):
    """The disk is full, or the database is locked or unreadable. Nothing was changed."""


class UnreadableGameError(Exception):
    """A row no longer describes a legal game."""
