"""Holds the computer players of Quantum."""
