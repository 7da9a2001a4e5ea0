"""Buttons stay in Discord for ever. Add each new form of id to the list; never remove one."""

from pathlib import Path

from bot import app
from bot.chat.routing import read_tap

POSTED = Path(__file__).with_name("buttons.txt").read_text().split()


async def test_every_form_of_button_ever_posted_still_reaches_its_handler(tmp_path):
    async with app.assemble(tmp_path / "bot.db") as bot:
        reached = {read_tap(custom_id, bot.taps)[0] for custom_id in POSTED}
    assert reached == set(bot.taps.values())
