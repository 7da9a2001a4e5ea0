"""Holds the SQL of leagues."""
