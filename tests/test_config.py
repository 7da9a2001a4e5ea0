import os
from pathlib import Path

import pytest

from bot import config
from bot.config import ConfigError

EXAMPLE = Path(__file__).parents[1] / "config.example.toml"
TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4.GabcDE.not-a-real_token"


@pytest.fixture(autouse=True)
def clean_slate(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith("NINEFOLD_") or name == "DISCORD_TOKEN":
            monkeypatch.delenv(name)


def load(text, encoding="utf-8"):
    Path("config.toml").write_bytes(text.encode(encoding))
    return config.load()


def complaint(text):
    with pytest.raises(ConfigError) as caught:
        load(text)
    return str(caught.value)


def test_the_example_loads_as_the_defaults_and_explains_every_key():
    assert config.load(EXAMPLE) == config.load()
    assert config.load().database == Path("ninefold.db")
    assert all(f"{key} = " in EXAMPLE.read_text() for key in config.Config.model_fields)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_as_editors_save_it(encoding, newline):
    loaded = load(f'# mine{newline}token = "{TOKEN}"{newline}database = "café.db"', encoding)
    assert (loaded.require_token(), loaded.database) == (TOKEN, Path("café.db"))


@pytest.mark.parametrize(
    "pasted", [" {} ", "'{}'", '"{}"', "“{}”", "Bot {}", "bot  {}\n", ' "Bot {}" ', "<{}>"]
)
def test_a_token_as_people_paste_it(pasted, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", pasted.format(TOKEN))
    assert config.load().require_token() == TOKEN


@pytest.mark.parametrize("variable", ["DISCORD_TOKEN", "NINEFOLD_TOKEN"])
def test_the_environment_overrides_the_file(variable, monkeypatch):
    monkeypatch.setenv(variable, TOKEN)
    monkeypatch.setenv("NINEFOLD_DATABASE", "other.db")
    loaded = load('token = "from.the.file"\ndatabase = "file.db"')
    assert (loaded.require_token(), loaded.database) == (TOKEN, Path("other.db"))


def test_a_line_copied_from_a_web_page():
    assert load('database\xa0=\xa0"my.db"').database == Path("my.db")


def test_an_empty_variable_leaves_the_file_in_force(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "")
    assert load(f'token = "{TOKEN}"').require_token() == TOKEN


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('tokne = "x"', "no key 'tokne'. Did you mean 'token'?"),
        ('DATABASE = "x"', "Did you mean 'database'?"),
        ('colour = "x"', "The keys are token, database"),
        ('[bot]\ntoken = "x"', "no section 'bot'"),
        ("database = 3", "bad value for 'database'"),
        ('database = ""', "it must name a file"),
        (r'database = "C:\new\bot.db"', "single quotes"),
        ('api_url = "discord.com"', "bad value for 'api_url'"),
        ('gateway_url = "https://localhost"', "wss://"),
        ('token = "a"\ntoken = "b"', "set twice"),
        ("\ntoken = “x”", "line 2"),
        ("#" * 70_000, "too large"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(text, words):
    assert words in complaint(text)


def test_a_mistake_in_the_environment_is_named(monkeypatch):
    monkeypatch.setenv("NINEFOLD_API_URL", "nowhere")
    assert "NINEFOLD_API_URL: bad value" in complaint("")
    monkeypatch.setenv("NINEFOLD_DATABSE", "x.db")
    assert "Did you mean NINEFOLD_DATABASE?" in complaint("")


@pytest.mark.parametrize("text", ["token = {}", 'token = "{} x"', '"{}" = 1', 'token = ["{}"]'])
def test_no_complaint_gives_the_token_away(text):
    assert TOKEN.partition(".")[2] not in complaint(text.format(TOKEN))


def test_the_token_is_never_printed():
    assert TOKEN not in repr(load(f'token = "{TOKEN}"'))


def test_a_named_file_must_exist():
    with pytest.raises(ConfigError, match=r"Cannot read mine\.toml"):
        config.load(Path("mine.toml"))
