"""Describes what is studied, its review, and a page of a member's history."""
