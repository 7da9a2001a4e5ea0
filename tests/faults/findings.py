"""What a run tried, and what it found."""

from collections import Counter
from contextvars import ContextVar

FAULTS = (
    *("lost", "stuck", "unfair", "doubled", "counted_twice", "corrupt"),
    *("sent_twice", "out_of_order", "endless_retries", "earned_429s", "futile_calls"),
    *("late", "left_waiting", "in_two_games", "mispaired", "miscounted", "leaked"),
    "misbehaved",
)
part_under_way = ContextVar("part_under_way", default="")


class Findings:
    def __init__(self):
        self.faults = {}
        """How many times each kind and detail counts."""
        self.tried = Counter()
        self.failed_parts = set()
        self.audited = set()

    def note(self, kind, detail, times=1):
        assert kind in FAULTS
        if (kind, detail) not in self.faults:
            self.faults[kind, detail] = times
            self.failed_parts.add(part_under_way.get())
            print(f"{part_under_way.get()}, {kind}: {detail}", flush=True)

    def summary(self):
        found = dict.fromkeys(FAULTS, 0)
        for (kind, _), times in self.faults.items():
            found[kind] += times
        return {"kills": 0, **self.tried} | found | {"failed_parts": sorted(self.failed_parts)}
