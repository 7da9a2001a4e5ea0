"""Discord: commands, buttons, messages and the delivery of jobs."""
