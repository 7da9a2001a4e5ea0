"""A member can have everything about them erased."""
