"""Talks to Discord: it routes commands and buttons, and delivers messages and jobs."""
