"""A short, seeded version of `make faults`."""

from tests.faults.outages import OUTAGES
from tests.faults.suite import PARTS, SHORT, Suite, together


async def test_no_fault_of_any_kind_wrongs_a_player():
    """One test, because its parts spend most of their time waiting, and can do that together."""
    suite = Suite(SHORT, seed=1)
    await together(*(getattr(suite, part)() for part in PARTS))
    tried = suite.findings.tried
    assert suite.findings.faults == {}
    assert (tried["kills"], tried["outages"]) == (SHORT.kills, len(OUTAGES))
    assert (tried["mishaps"], tried["rare_refusals"], tried["unusable_files"]) == (18, 6, 2)
    assert tried["lost_tokens"] == 24
    assert tried["failed_calls"] > SHORT.failed_calls / 2
    assert tried["losses_on_time_judged"] >= sum(each.spares_others for each in OUTAGES.values())
    assert tried["players_moves_stored"] > 0
