"""/block keeps another member from pinging one, or being one's opponent."""
