"""Newcomers get short lessons, the rules and help."""
