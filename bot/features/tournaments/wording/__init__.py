"""Words tournaments, and reads the time that a manager types for one."""
