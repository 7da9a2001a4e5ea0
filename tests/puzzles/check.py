"""Checks puzzles with the second solvers. For all of them:

ninefold puzzles | python -m tests.puzzles.check
"""

import json
import sys
from collections import Counter

from tests.puzzles import quantum, ultimate

_ANY_TURNS = 41


def fault(record, solution, turns):
    """None if the solution alone wins, and its shortest win takes that many turns."""
    solver = ultimate if record.startswith("ultimate") else quantum
    for limit, expected in ((_ANY_TURNS, [solution]), (turns, [solution]), (turns - 1, [])):
        if (found := solver.winning_moves(record, limit)) != expected:
            return f"{record}: within {limit} turns, {found} win and not {expected}"
    return None


if __name__ == "__main__":
    counts = Counter(faults=0)
    for puzzle in map(json.loads, sys.stdin):
        counts[puzzle["record"].split()[0]] += 1
        if found := fault(puzzle["record"], puzzle["solution"], puzzle["turns"]):
            counts["faults"] += 1
            print(found, flush=True)
    print(json.dumps(counts))
    sys.exit(counts["faults"] > 0 or counts.total() == 0)
