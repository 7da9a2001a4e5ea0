"""Everyone plays the same game once a day, and is told of it each morning."""
