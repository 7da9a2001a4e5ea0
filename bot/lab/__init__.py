"""Holds command-line tools around the rules and the computers."""
