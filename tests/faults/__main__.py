import argparse
import asyncio
import json
import sys

from tests.faults import suite
from tests.faults.audit import Findings

_STOP_WITHIN_SECONDS = 10


async def main(options):
    findings = Findings()
    parts = {
        "calls": lambda: suite.with_bad_calls(findings, options.seed),
        "days": lambda: suite.with_bad_days(findings),
        "kills": lambda: suite.with_kills(findings, options.kills, options.seed),
    }
    for name, part in parts.items():
        if options.only in (None, name):
            print(f"{name}…", file=sys.stderr, flush=True)
            await part()
    if findings.tried["sigterm_seconds"] > _STOP_WITHIN_SECONDS:
        findings.note("misbehaved", "SIGTERM took too long")
    print(json.dumps(findings.summary()))
    return 1 if findings.faults else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="make faults")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=["calls", "days", "kills"])
    sys.exit(asyncio.run(main(parser.parse_args())))
