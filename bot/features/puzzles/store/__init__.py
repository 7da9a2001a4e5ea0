"""Stores what members have done with the shipped puzzles, and with their own."""
