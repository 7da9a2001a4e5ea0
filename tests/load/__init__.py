"""`make load`: a thousand games at once against the real process. Needs Linux, for /proc."""
