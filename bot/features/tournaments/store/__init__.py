"""Stores tournaments, their entrants and leagues, and finds their games."""
