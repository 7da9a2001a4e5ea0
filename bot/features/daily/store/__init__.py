"""Holds the SQL of the Daily."""
