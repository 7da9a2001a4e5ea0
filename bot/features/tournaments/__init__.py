"""Members come and go in an arena, and are paired whenever they are free."""
