import os
import subprocess
import sys

_TINY_SEARCH = """
from bot.ai import jit

@jit.kernel
def double(number):
    return 2 * number

print(double(21), "compiled" if jit.has_compiled() else "loaded")
"""


def test_a_kernel_is_compiled_once_and_again_when_its_folder_changes_or_its_cache_is_cut(tmp_path):
    def start():
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        return subprocess.check_output([sys.executable, script], env=environment, text=True)

    script = tmp_path / "tiny.py"
    script.write_text(_TINY_SEARCH)
    assert [start(), start()] == ["42 compiled\n", "42 loaded\n"]
    (tmp_path / "callees.py").write_text("CHANGED = True")
    assert start() == "42 compiled\n"
    for file in (tmp_path / "cache").rglob("*.nb?"):
        file.write_bytes(b"")
    assert [start(), start()] == ["42 compiled\n", "42 loaded\n"]
