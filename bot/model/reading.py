"""Lets whoever has read something know, without reading it again, that it has not changed."""


class Reading:
    is_current = True
