"""`make load`: the real process at scale, against its targets. Needs Linux, for /proc."""
