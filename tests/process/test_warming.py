import os
import subprocess
import sys

# Only the painting loops, which compile in seconds. Prints the children run, and the loads.
_SCRIPT = """
import subprocess, sys
from bot import ai, warming
from render import brushes

ai.warm_up = lambda: None
run = subprocess.run
children = []
def run_child(command, **options):
    children.append(command)
    run([sys.executable, "-c", "from bot import pictures; pictures.warm_up()"], **options)
subprocess.run = run_child
warming.warm_up()
print(len(children), sum(brushes.follow.stats.cache_hits.values()))
"""


def test_a_child_compiles_for_the_first_start_and_none_is_needed_after(tmp_path):
    def start():
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", _SCRIPT], env=environment).split()

    assert start() == [b"1", b"1"]
    assert start() == [b"0", b"1"]
