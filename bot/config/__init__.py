"""Reads settings, from `config.toml` and the environment. The environment wins."""

from bot.config.errors import ConfigError
from bot.config.settings import Config, load

__all__ = ["Config", "ConfigError", "load"]
