"""A server's month of Dailies on a simulated clock, checked against an independent count."""
