"""Lists the keys, and reads each from where it takes its value."""

import os
import re
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

from pydantic import (
    AliasChoices,
    AnyHttpUrl,
    AnyUrl,
    Field,
    PrivateAttr,
    SecretStr,
    ValidationError,
    WebsocketUrl,
    field_validator,
)
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from bot.config import strays, tokens
from bot.config.errors import ConfigError
from bot.config.files import read_toml
from bot.config.paths import file_path

DEFAULT_FILE = Path("config.toml")
_PREFIX = "NINEFOLD_"
_ADDRESSES = "privacy_url", "terms_url", "api_url", "gateway_url"
_LONGEST_KEY_SHOWN = 20
"""This is short enough that a token pasted in a key's place is not given away."""
_LONGEST_LINK = 500
"""Two must fit in /help, in any language."""
_NO_TOKEN = (
    "No bot token is set. Make one at https://discord.com/developers/applications "
    "(your application, Bot, Reset Token). Then set DISCORD_TOKEN to it, or put "
    'token = "…" in config.toml. To try Ninefold without a token, run `ninefold demo`.'
)
_EXAMPLES = {
    "token": 'the token from the developer portal, in quotes: token = "…"',
    "database": "a file's path, like database = 'ninefold.db'",
    "token_file": "the path of a file that holds the token, like token_file = 'token.txt'",
    "workers": "a number from 1 to 16, like workers = 2",
    "privacy_url": 'the address of a page, like "https://example.com/privacy"',
    "terms_url": 'the address of a page, like "https://example.com/terms"',
    "api_url": 'an address like "https://discord.com/api/v10"',
    "gateway_url": 'an address like "wss://gateway.discord.gg"',
}


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=_PREFIX, env_ignore_empty=True, validate_by_name=True, frozen=True
    )

    token: SecretStr | None = Field(
        default=None, validation_alias=AliasChoices(f"{_PREFIX}TOKEN", "DISCORD_TOKEN")
    )
    database: Path = Path("ninefold.db")
    token_file: Path | None = Field(
        default=None, validation_alias=AliasChoices(f"{_PREFIX}TOKEN_FILE", "DISCORD_TOKEN_FILE")
    )
    workers: int | None = Field(default=None, ge=1, le=16, strict=False)
    privacy_url: AnyHttpUrl | None = None
    terms_url: AnyHttpUrl | None = None
    api_url: AnyHttpUrl | None = None
    gateway_url: WebsocketUrl | None = None
    _file: Path | None = PrivateAttr(default=None)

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
        return tokens.tidy(pasted) or None if isinstance(pasted, str) else pasted

    @field_validator("database", mode="before")
    @classmethod
    def _tidy_path(cls, path: object) -> object:
        return file_path(path) if isinstance(path, str) else path

    @field_validator("token_file", mode="before")
    @classmethod
    def _tidy_optional_path(cls, path: object) -> object:
        if not isinstance(path, str):
            return path
        return file_path(path) if path.strip() else None

    @field_validator(*_ADDRESSES, mode="before")
    @classmethod
    def _blank_is_default(cls, url: object) -> object:
        return url.strip() or None if isinstance(url, str) else url

    @field_validator(*_ADDRESSES)
    @classmethod
    def _refuse_variables(cls, url: AnyUrl | None) -> AnyUrl | None:
        if url and "$" in (url.host or ""):
            raise ValueError("variables are expanded only in paths")
        return url

    @field_validator("api_url")
    @classmethod
    def _refuse_credentials(cls, url: AnyUrl | None) -> AnyUrl | None:
        # The token takes the header that a password would need, and routes are added to the end.
        if url and (url.username or url.password or url.query or url.fragment):
            raise ValueError("it cannot hold a name, a password or a query")
        return url

    @field_validator("privacy_url", "terms_url")
    @classmethod
    def _fit_for_members(cls, url: AnyUrl | None) -> AnyUrl | None:
        if url and (url.username or url.password):
            raise ValueError("every member sees it, so it cannot hold a name or a password")
        if url and len(str(url)) > _LONGEST_LINK:
            raise ValueError(f"it is longer than {_LONGEST_LINK} characters")
        return url

    @property
    def file(self) -> Path | None:
        """Return the configuration file that was read, if any."""
        return self._file

    @property
    def token_source(self) -> str:
        """Return the variable or file that the token comes from."""
        if self.token is None and self.token_file:
            return str(self.token_file)
        return _variable_for("token") or str(self.file)

    def require_token(self) -> str:
        """The token file is read only here, so that a backup needs no access to it."""
        if self.token is None and self.token_file:
            return tokens.read(self.token_file)
        if self.token is None:
            raise ConfigError("\n".join([_NO_TOKEN, *strays.misplaced_tokens(self.file)]))
        token = self.token.get_secret_value()
        if re.match(r"[$%/~]|\.+/|.*\\", token):
            raise ConfigError(
                f"{self.token_source}: the token looks like a variable or a path. Give the token "
                "itself, or name a file that holds it with `token_file` or DISCORD_TOKEN_FILE."
            )
        return token


def load(file: Path | None = None) -> Config:
    """Read `file`, or else `config.toml` in the working directory if there is one."""
    # A broken link is reported, and not taken for the absence of a file.
    path = file or (DEFAULT_FILE if os.path.lexists(DEFAULT_FILE) else None)
    values = read_toml(path) if path else {}
    for key in values.keys() - Config.model_fields.keys():
        raise ConfigError(f"{path}: {_unknown(key, values[key])}")
    _check_environment()
    if _variable_for("token") or _variable_for("token_file"):
        values.pop("token", None)
        values.pop("token_file", None)
    try:
        config = Config(**values)
    except ValidationError as error:
        raise ConfigError(_bad_value(error, path)) from None
    config._file = path
    return config


def _variable_for(key: str) -> str | None:
    """Return the variable that sets `key`, if one does. Like pydantic, this ignores case."""
    prefixes = (_PREFIX, "DISCORD_") if key.startswith("token") else (_PREFIX,)
    in_use = {name.upper(): name for name, value in os.environ.items() if value}
    names = (in_use.get(prefix + key.upper()) for prefix in prefixes)
    return next(filter(None, names), None)


def _unknown(key: str, value: object) -> str:
    shown = ascii(key[:_LONGEST_KEY_SHOWN])
    if isinstance(value, dict):
        return f"there is no section {shown}. Remove that heading, and leave its keys at the top."
    nearest = _nearest(key.lower(), Config.model_fields, cutoff=0.5)
    advice = f"Did you mean '{nearest}'?" if nearest else f"The keys are {', '.join(_EXAMPLES)}."
    return f"there is no key {shown}. {advice}"


def _check_environment() -> None:
    """Look only for near misses, as other programs also set variables that begin with our name."""
    for name in os.environ:
        key = name.lower().removeprefix(_PREFIX.lower())
        is_unknown = name.upper().startswith(_PREFIX) and key not in Config.model_fields
        if is_unknown and (nearest := _nearest(key, Config.model_fields, cutoff=0.75)):
            raise ConfigError(
                f"There is no setting {name}. Did you mean {_PREFIX}{nearest.upper()}?"
            )


def _nearest(word: str, known: Iterable[str], cutoff: float) -> str | None:
    return next(iter(get_close_matches(word, list(known), 1, cutoff)), None)


def _bad_value(error: ValidationError, path: Path | None) -> str:
    fault = error.errors(include_input=False)[0]
    key = str(fault["loc"][0]).lower().removeprefix(_PREFIX.lower()).removeprefix("discord_")
    source = _variable_for(key) or path
    reason = fault["msg"].removeprefix("Value error, ").split(" for <class")[0]
    return f"{source}: bad value for '{key}': {reason}. It should be {_EXAMPLES[key]}."
