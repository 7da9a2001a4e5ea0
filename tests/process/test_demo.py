import asyncio
import re
import signal
import sys

import aiohttp


async def test_the_demo_serves_its_page_and_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    command = (sys.executable, "-m", "bot", "demo", "--no-browser")
    demo = await asyncio.create_subprocess_exec(
        *command, cwd=tmp_path, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.STDOUT
    )
    try:
        async with asyncio.timeout(240):
            greeting = (await demo.stdout.readuntil(b"Ctrl+C")).decode()
            address = re.search(r"http://127\.0\.0\.1:\d+/", greeting)[0]
            async with aiohttp.request("GET", address) as page:
                assert "Viewing as" in await page.text()
            demo.send_signal(signal.SIGINT)
            assert b"Traceback" not in (await demo.communicate())[0]
    finally:
        if demo.returncode is None:
            demo.kill()
    assert demo.returncode == 0
    assert list(tmp_path.iterdir()) == []
