"""How much has been compared, and what differed."""

from collections import Counter
from itertools import zip_longest


class Comparisons:
    def __init__(self, now):
        self._now = now
        self.made = Counter()
        self.mismatches = []

    def values(self, kind, subject, found, expected):
        self.made[kind] += 1
        if found != expected:
            self.mismatches.append(
                f"{self._now():%F %T} UTC, {kind}, {subject}: {found!r}, counted as {expected!r}"
            )

    def rows(self, kind, subject, found, expected):
        for pair in zip_longest(found, expected):
            self.values(kind, subject, *pair)
