"""Members move, see their boards, resign and resume, in a game of any mode."""
