"""Buttons stay in Discord for ever. Add each new form of id to the list; never remove one."""

from pathlib import Path

from bot import app
from bot.chat import taps

POSTED = Path(__file__).with_name("buttons.txt").read_text().split()


async def test_every_form_of_button_ever_posted_still_reaches_a_handler(tmp_path):
    read = [taps.read(custom_id) for custom_id in POSTED]
    assert [*map(str, read)] == POSTED
    async with app.assemble(tmp_path / "bot.db") as bot:
        assert {type(tap) for tap in read} == set(bot.taps)
