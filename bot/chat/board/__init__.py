"""Makes a game's own messages. Nothing here sends anything."""
