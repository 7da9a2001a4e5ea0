"""Words challenges and matches."""
