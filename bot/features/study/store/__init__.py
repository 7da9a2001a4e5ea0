"""Holds the SQL of reviews."""
