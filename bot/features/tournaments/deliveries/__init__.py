"""Sends what nobody has asked for, for tournaments."""
