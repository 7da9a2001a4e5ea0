import asyncio
import re
import signal
import sys
from importlib.resources import files

import aiohttp

STYLES = (files("bot") / "demo.css").read_text(encoding="utf-8")
SCRIPT = (files("bot") / "demo.js").read_text(encoding="utf-8")


def test_the_demos_styles_name_only_what_the_simulator_draws():
    static = files("simcord.preview") / "static"
    scripts = ("presentation", "timeline", "messages", "components", "media")
    drawing = ("index.html", *(f"{name}.js" for name in scripts))
    source = "".join((static / name).read_text(encoding="utf-8") for name in drawing)
    styled = set(re.findall(r"[.#]([a-z][\w-]+)", STYLES))
    assert "message-attachments" in styled
    assert styled - set(re.findall(r"[\w-]+", source)) == set()


def test_the_demos_script_relies_only_on_what_the_simulator_has():
    source = (files("simcord.preview") / "static" / "commands.js").read_text(encoding="utf-8")
    for name in ("command-suggestion", "dataset.option", '"Escape"'):
        assert name in SCRIPT
        assert name in source


async def test_the_demo_serves_its_page_and_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    command = (sys.executable, "-m", "bot", "demo", "--no-browser", "--language", "pt_BR.UTF-8")
    demo = await asyncio.create_subprocess_exec(
        *command, cwd=tmp_path, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.STDOUT
    )
    try:
        async with asyncio.timeout(240):
            greeting = (await demo.stdout.readuntil(b"Ctrl+C")).decode()
            address = re.search(r"http://127\.0\.0\.1:\d+/", greeting)[0]
            async with aiohttp.request("GET", address) as page:
                html = await page.text()
            assert "Viewing as" in html
            assert 'href="/preview.css"' in html
            for name, addition in (("preview.css", STYLES), ("commands.js", SCRIPT)):
                async with aiohttp.request("GET", address + name) as amended:
                    assert (await amended.text()).endswith(addition)
            demo.send_signal(signal.SIGINT)
            assert b"Traceback" not in (await demo.communicate())[0]
    finally:
        if demo.returncode is None:
            demo.kill()
    assert demo.returncode == 0
    assert list(tmp_path.iterdir()) == []
