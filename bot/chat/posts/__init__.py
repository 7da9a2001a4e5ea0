"""What each message says and which controls it has. Nothing here sends anything."""
