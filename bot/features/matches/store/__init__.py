"""Stores challenges, and looks up earlier matches."""
