"""An install from git builds this same wheel."""

import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from bot.chat.words import labels
from bot.language import every_language, speaking
from bot.pictures import draw_board
from bot.rules import start

SPEAK = """
import bot.pictures, bot.rules, bot.chat.words.labels, bot.language as language
print(bot.__file__)
for each in language.every_language():
    with language.speaking(each):
        picture = bot.pictures.draw_board(bot.rules.start("ultimate"))
        print(bot.chat.words.labels.RESIGN(), len(picture.data))
"""


def test_a_wheel_speaks_every_language_with_no_other_program(tmp_path):
    (wheel,) = WheelBuilder(str(Path(__file__).parents[2])).build(
        directory=str(tmp_path), versions=["standard"]
    )
    zipfile.ZipFile(wheel).extractall(tmp_path)
    command = sys.executable, "-X", "utf8", "-c", SPEAK
    said = subprocess.check_output(command, cwd=tmp_path, env={"PATH": ""}, encoding="utf-8")
    source, *lines = said.splitlines()
    assert Path(source).is_relative_to(tmp_path)
    for language, line in zip(every_language(), lines, strict=True):
        with speaking(language):
            assert line == f"{labels.RESIGN()} {len(draw_board(start('ultimate')).data)}"
