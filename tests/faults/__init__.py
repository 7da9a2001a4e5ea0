"""`make faults`: kills, and bad days for Discord and the disk, against the real process."""
