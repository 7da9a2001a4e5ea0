"""Limits on one member or tournament, set above real use. docs/hosting.md lists them."""

OPEN_GAMES = 20
PENDING_CHALLENGES = 5
CHALLENGES_AN_HOUR = 60
UNANSWERED_CHALLENGES_A_DAY = 3
"""This counts those sent to one person."""
RATED_GAMES_A_DAY = 3
"""This counts those between the same two people."""
WAITING_STUDIES = 20
"""Reviews and replays being made for the whole bot. A member has one at a time."""
LONGEST_INPUT = 100
LONGEST_PASTE = 2000
"""The longest legal record has under 500 characters, and people add numbers and commas."""
PASTED_RECORDS = 20
"""A member's older ones are deleted."""
ENTRANTS = 256
LONGEST_TOURNAMENT_NAME = 60
