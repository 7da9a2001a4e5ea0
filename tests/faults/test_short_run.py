"""A short, seeded version of `make faults`."""

from tests.faults import suite
from tests.faults.audit import Findings


async def test_kills_lose_nothing():
    findings = Findings()
    await suite.with_kills(findings, count=3, seed=1)
    assert findings.faults == set()
    assert findings.tried["moves"] > 0


async def test_games_outlive_failed_calls_and_lost_threads():
    findings = Findings()
    await suite.with_bad_calls(findings, seed=1, sample=30, watch_seconds=0)
    assert findings.faults == set()
    assert findings.tried["failed_calls"] == 30


async def test_the_process_outlives_bad_days():
    findings = Findings()
    await suite.with_bad_days(findings)
    assert findings.faults == set()
    assert findings.tried["unusable_files"] == 2
