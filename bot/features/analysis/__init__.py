"""A board on which one person moves both sides, and sees what each move is worth."""
