"""Gets posts to Discord within its limits, once each, whatever goes wrong."""
