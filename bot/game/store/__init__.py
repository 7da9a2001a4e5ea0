"""Holds the SQL. A function takes a `Reader`, or a `Transaction` if it writes."""
