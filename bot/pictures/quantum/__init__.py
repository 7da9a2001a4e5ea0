"""Draws Quantum as scenes. `artist.py` is the way in."""
