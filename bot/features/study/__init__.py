"""Members review and replay finished games, and play on from any point in one."""
