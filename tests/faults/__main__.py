import argparse
import asyncio
import json
import sys

from tests.faults.findings import part_under_way
from tests.faults.outages import OUTAGES
from tests.faults.suite import FULL, PARTS, SHORT, Suite, together
from tests.faults.troubles import TROUBLES
from tests.loopback.plants import PLANTS

_STOP_WITHIN_SECONDS = 10


async def main(options):
    scale = SHORT if options.short else FULL
    suite = Suite(scale._replace(kills=options.kills or scale.kills), options.seed, options.plant)

    async def in_turn(*names):
        for name in names:
            if options.only in (None, name):
                await suite.run(name)

    if options.only in OUTAGES:
        await suite.run("outages", [options.only])
    if options.only in TROUBLES:
        await suite.run("troubles", [options.only])
    # The first two are mostly waiting, and the other parts mostly work.
    work = in_turn("refusals", "days", "calls", "kills")
    await together(in_turn("outages"), in_turn("tokens", "rounds"), work)
    await in_turn("troubles", "thread-limit", "strangers", "arena")
    findings = suite.findings
    if findings.tried["sigterm_seconds"] > _STOP_WITHIN_SECONDS:
        part_under_way.set("days")
        findings.note("misbehaved", "SIGTERM took too long")
    print(json.dumps(findings.summary()))
    return 1 if findings.faults else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="make faults")
    parser.add_argument("--kills", type=int, help=f"by default {FULL.kills}")
    parser.add_argument("--seed", type=int, default=0)
    parts = [*PARTS, *OUTAGES, *TROUBLES]
    parser.add_argument("--only", choices=parts, help="one part, outage or trouble")
    parser.add_argument(
        "--short", action="store_true", help="a few of each fault, with short turns"
    )
    parser.add_argument("--plant", choices=PLANTS, help="break the bot, to see the suite fail")
    sys.exit(asyncio.run(main(parser.parse_args())))
