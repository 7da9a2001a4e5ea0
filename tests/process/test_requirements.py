"""The bot reaches into discord.py, so an install must not bring a release that was never tried."""

import tomllib
from pathlib import Path

import discord
from packaging.requirements import Requirement


def test_only_the_tested_minor_version_of_discord_py_can_be_installed():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    (needed,) = (r for r in map(Requirement, project["dependencies"]) if r.name == "discord.py")
    major, minor, *_ = discord.version_info
    offered = [f"{major}.{minor + step}.9" for step in (-1, 0, 1)]
    assert list(needed.specifier.filter(offered)) == [f"{major}.{minor}.9"]
