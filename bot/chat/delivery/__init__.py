"""Getting posts to Discord: within its limits, once each, and whatever goes wrong."""
