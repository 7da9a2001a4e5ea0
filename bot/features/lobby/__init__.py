"""/play offers whatever a member can do now."""
