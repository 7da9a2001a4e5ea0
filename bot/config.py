"""Settings, from `config.toml` and the environment. The environment wins."""

import codecs
import os
import re
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import (
    AliasChoices,
    AnyHttpUrl,
    Field,
    SecretStr,
    ValidationError,
    WebsocketUrl,
    field_validator,
)
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

DEFAULT_FILE = Path("config.toml")
_PREFIX = "NINEFOLD_"
_LARGEST_FILE = 64 * 1024
_LONGEST_KEY_SHOWN = 20
"""Short enough that a token pasted in a key's place is not given away."""
_QUOTES_AND_SPACE = "\"'`“”‘’<> \t\r\n\N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}\ufeff"
_EXAMPLES = {
    "token": 'the token from the developer portal, in quotes: token = "…"',
    "database": "a file's path, like database = 'ninefold.db'",
    "api_url": 'an address like "https://discord.com/api/v10"',
    "gateway_url": 'an address like "wss://gateway.discord.gg"',
}


class ConfigError(Exception):
    """The message names the key and says what to do. It never holds the token."""


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=_PREFIX, env_ignore_empty=True, validate_by_name=True, frozen=True
    )

    token: SecretStr | None = Field(
        default=None, validation_alias=AliasChoices(f"{_PREFIX}TOKEN", "DISCORD_TOKEN")
    )
    database: Path = Path("ninefold.db")
    api_url: AnyHttpUrl | None = None
    gateway_url: WebsocketUrl | None = None

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings

    @field_validator("token", mode="before")
    @classmethod
    def _tidy_token(cls, pasted: object) -> object:
        if not isinstance(pasted, str):
            return pasted
        token = re.sub(r"(?i)^bot\s+", "", pasted.strip(_QUOTES_AND_SPACE)).strip(_QUOTES_AND_SPACE)
        if not re.fullmatch(r"[!-~]*", token):
            raise ValueError("it has a space or an odd character inside it, so copy it again")
        return token or None

    @field_validator("database", mode="before")
    @classmethod
    def _tidy_path(cls, path: object) -> object:
        if not isinstance(path, str):
            return path
        if not path.strip() or path == ":memory:":
            raise ValueError("it must name a file")
        if re.search(r"[\x00-\x1f]", path.strip()):
            raise ValueError("a backslash in double quotes is an escape, so use single quotes")
        os.fsencode(path)  # Raises a ValueError if this locale cannot spell it.
        return Path(os.path.expanduser(path.strip()))  # noqa: PTH111 (this one never raises)

    @field_validator("api_url", "gateway_url", mode="before")
    @classmethod
    def _blank_is_default(cls, url: object) -> object:
        return url.strip() or None if isinstance(url, str) else url

    def require_token(self) -> str:
        if self.token is None:
            raise ConfigError(
                "No bot token is set. Make one at https://discord.com/developers/applications "
                "(your application, Bot, Reset Token). Then set DISCORD_TOKEN to it, or put "
                'token = "…" in config.toml. To try Ninefold without a token, run `ninefold demo`.'
            )
        return self.token.get_secret_value()


def load(file: Path | None = None) -> Config:
    """With no `file`, reads `config.toml` in the working directory if there is one."""
    path = file or DEFAULT_FILE
    values = _read(path) if file or path.exists() else {}
    for key in values.keys() - Config.model_fields.keys():
        raise ConfigError(f"{path}: {_unknown(key, values[key])}")
    _check_environment()
    try:
        return Config(**values)
    except ValidationError as error:
        raise ConfigError(_bad_value(error, path)) from None


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > _LARGEST_FILE:
        raise ConfigError(f"{path} is too large to be a configuration file.")
    try:
        text = data.decode(_encoding_of(data))
    except UnicodeDecodeError:
        raise ConfigError(
            f"{path} is in an encoding that I can't tell. Save it as UTF-8."
        ) from None
    text = text.lstrip("\ufeff").replace("\N{NO-BREAK SPACE}", " ")  # As web pages give them.
    try:
        return tomllib.loads(re.sub(r"\r+\n?", "\n", text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        where = re.search(r"line \d+|end of document", str(error))
        repeated = "overwrite" in str(error)
        advice = (
            "That key is set twice."
            if repeated
            else 'Write each setting as key = "value", with straight quotes. '
            "Put a Windows path in single quotes."
        )
        raise ConfigError(
            f"{path} is not valid TOML at {where[0] if where else 'all'}. {advice}"
        ) from None


def _encoding_of(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"


def _unknown(key: str, value: object) -> str:
    shown = ascii(key[:_LONGEST_KEY_SHOWN])
    if isinstance(value, dict):
        return f"there is no section {shown}. Remove that heading, and leave its keys at the top."
    nearest = _nearest(key.lower(), Config.model_fields, cutoff=0.5)
    advice = f"Did you mean '{nearest}'?" if nearest else f"The keys are {', '.join(_EXAMPLES)}."
    return f"there is no key {shown}. {advice}"


def _check_environment() -> None:
    """Only near misses: other programs set variables that begin with a service's name."""
    for name in os.environ:
        key = name.lower().removeprefix(_PREFIX.lower())
        is_unknown = name.upper().startswith(_PREFIX) and key not in Config.model_fields
        if is_unknown and (nearest := _nearest(key, Config.model_fields, cutoff=0.75)):
            raise ConfigError(
                f"There is no setting {name}. Did you mean {_PREFIX}{nearest.upper()}?"
            )


def _nearest(word: str, known: Iterable[str], cutoff: float) -> str | None:
    return next(iter(get_close_matches(word, list(known), 1, cutoff)), None)


def _bad_value(error: ValidationError, path: Path) -> str:
    fault = error.errors(include_input=False)[0]
    key = str(fault["loc"][0]).lower().removeprefix(_PREFIX.lower()).removeprefix("discord_")
    variables = [f"{_PREFIX}{key.upper()}", *(["DISCORD_TOKEN"] if key == "token" else [])]
    source = next((name for name in variables if os.environ.get(name)), path)
    reason = fault["msg"].removeprefix("Value error, ").split(" for <class")[0]
    return f"{source}: bad value for '{key}': {reason}. It should be {_EXAMPLES[key]}."
