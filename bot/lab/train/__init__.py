"""Rebuilds the files that the computer players ship with."""

from bot.lab.train.command import train

__all__ = ["train"]
