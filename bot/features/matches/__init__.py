"""Members challenge each other, and play rated matches on a clock."""
