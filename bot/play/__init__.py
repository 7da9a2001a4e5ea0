"""What can happen, whatever shows it. Nothing here knows Discord."""
