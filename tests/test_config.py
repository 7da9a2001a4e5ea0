import os
from pathlib import Path

import pytest
from yarl import URL

from bot import config
from bot.config import ConfigError, strays
from bot.config.proxy import proxy_for

EXAMPLE = Path(__file__).parents[1] / "config.example.toml"
TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4.GabcDE.not-a-real_token"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.fixture(autouse=True)
def clean_slate(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("NINEFOLD_", "DISCORD_")) or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)


def load(text, encoding="utf-8"):
    Path("config.toml").write_bytes(text.encode(encoding))
    return config.load()


def complaint(text):
    with pytest.raises(ConfigError) as caught:
        load(text)
    return str(caught.value)


def token_complaint():
    with pytest.raises(ConfigError) as caught:
        config.load().require_token()
    assert TOKEN.partition(".")[2] not in str(caught.value)
    return str(caught.value)


def test_the_example_loads_as_the_defaults_and_explains_every_key():
    assert config.load(EXAMPLE).model_dump() == config.load().model_dump()
    assert config.load().database == Path("ninefold.db")
    assert all(f"{key} = " in EXAMPLE.read_text() for key in config.Config.model_fields)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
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
    assert load('```toml\ndatabase = "my.db"\n```\n').database == Path("my.db")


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
        ('database = "data/"', "not only a folder"),
        ('database = "~nobody-at-all/bot.db"', "home folder"),
        (r"database = 'C:\bots\bot.db'", "Windows drive"),
        ('database = "$NOWHERE/bot.db"', "variable NOWHERE, which is not set"),
        ('token_file = "%NOWHERE%/token"', "variable NOWHERE, which is not set"),
        ('database = "${NOWHERE:-.}/bot.db"', "shell's syntax"),
        ('database = "$(pwd)/bot.db"', "shell's syntax"),
        ('api_url = "http://${HOST}:8080"', "only in paths"),
        ('api_url = "discord.com"', "bad value for 'api_url'"),
        ('gateway_url = "https://localhost"', "wss://"),
        ('privacy_url = "example.com/privacy"', "the address of a page"),
        ('terms_url = "https://me:secret@example.com"', "every member sees it"),
        (f'terms_url = "https://example.com/{"a" * 500}"', "longer than 500"),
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


@pytest.mark.parametrize("folder", ["~", "$HOME", "${HOME}", "%HOME%", "$env:HOME"])
def test_a_path_is_expanded(folder, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("DISCORD_TOKEN_FILE", f'"{folder}/token"')
    loaded = load(f'database = "{folder}/bot.db"')
    assert loaded.database == tmp_path / "home/bot.db"
    assert loaded.token_file == tmp_path / "home/token"


@pytest.mark.parametrize("name", ["100% mine.db", "a$.db", "me@home/bot.db", "2027-01-31T04:00.db"])
def test_punctuation_in_a_path_is_kept(name):
    assert load(f'database = "{name}"').database == Path(name)


def test_a_database_at_the_unexpanded_path_is_not_left_behind():
    for folder in ("$HOME", "sqlite:"):
        Path(folder).mkdir()
        Path(folder, "bot.db").touch()
    assert load('database = "$HOME/bot.db"').database == Path("$HOME/bot.db")
    assert "move the file" in complaint('database = "sqlite:///bot.db"')


@pytest.mark.parametrize("key", ["database", "token_file"])
@pytest.mark.parametrize(
    "address",
    [
        "postgres://user:hunter2@db/ninefold",
        "postgres://user:a$hunter2@db/ninefold",
        "jdbc:mysql://db/ninefold?password=hunter2",
        "user:hunter2@tcp(db)/ninefold",
        "host=db password=hunter2",
        "file:hunter2.db?mode=memory",
        "$DATABASE_URL",
    ],
)
def test_an_address_is_no_path_and_is_not_repeated(key, address, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "mysql://user:hunter2@db/ninefold")
    message = complaint(f'{key} = "{address}"')
    assert f"'{key}': it is a URL" in message
    assert "hunter2" not in message


@pytest.mark.parametrize(
    "line",
    [
        'api_url = "http://me:hunter2@localhost/api"',
        'api_url = "http://localhost/api?key=hunter2"',
        'gateway_url = "http://me:hunter2@localhost"',
        'gateway_url = "ws://me:hunter2/@localhost"',
    ],
)
def test_a_bad_url_is_not_repeated(line):
    assert "hunter2" not in complaint(line)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text", ["{}", "{}\n", '"{}" \r\n\r\n', "# mine\nBot {}", "export DISCORD_TOKEN='{}'\n"]
)
def test_a_token_file_as_people_save_it(text, encoding):
    Path("secret").write_bytes(text.format(TOKEN).encode(encoding))
    assert load('token = ""\ntoken_file = "secret"').require_token() == TOKEN


@pytest.mark.parametrize(
    ("text", "words"),
    [("\n", "is empty"), (f"{TOKEN}\n{TOKEN}", "has 2 lines"), (f"mine is {TOKEN}", "a space")],
)
def test_a_bad_token_file_is_named(text, words, monkeypatch):
    Path("secret").write_text(text)
    monkeypatch.setenv("DISCORD_TOKEN_FILE", "secret")
    assert token_complaint().startswith("secret ")
    assert words in token_complaint()


def test_a_token_file_is_opened_only_for_the_token():
    assert load('token_file = "absent"').database == Path("ninefold.db")
    assert "Cannot read absent" in token_complaint()


@pytest.mark.parametrize(
    ("variable", "value", "words"),
    [
        ("DISCORD_TOKEN_FILE", TOKEN, "looks like the token itself"),
        ("DISCORD_TOKEN", "/run/secrets/token", "looks like a variable or a path"),
        ("DISCORD_TOKEN", "${MY_TOKEN}", "looks like a variable or a path"),
        ("DISCORD_BOT_TOKEN", TOKEN, "is set, but Ninefold does not read it"),
    ],
)
def test_a_value_in_the_wrong_variable_is_named(variable, value, words, monkeypatch):
    monkeypatch.setenv(variable, value)
    assert variable in token_complaint()
    assert words in token_complaint()


def test_the_order_in_which_tokens_are_preferred(monkeypatch):
    def chosen():
        loaded = config.load()
        return loaded.require_token(), loaded.token_source

    for name in ("a", "c", "d"):
        Path(name).write_text(f"in-{name}")
    load('token_file = "a"')
    assert chosen() == ("in-a", "a")
    load('token_file = "a"\ntoken = "b"')
    assert chosen() == ("b", "config.toml")
    for variable, value, expected in [
        ("DISCORD_TOKEN_FILE", "c", ("in-c", "c")),
        ("NINEFOLD_TOKEN_FILE", "d", ("in-d", "d")),
        ("DISCORD_TOKEN", "e", ("e", "DISCORD_TOKEN")),
        ("NINEFOLD_TOKEN", "f", ("f", "NINEFOLD_TOKEN")),
    ]:
        monkeypatch.setenv(variable, value)
        assert chosen() == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".env", "DISCORD_TOKEN={}"),
        (".env.local", "export TOKEN={}"),
        ("config.toml.txt", 'token = "{}"'),
        ("Config.toml", 'token = "{}"'),
        ("config.example.toml", 'token = "{}"'),
        ("config.json", '{{"token": "{}"}}'),
        ("token.txt", "{}"),
        ("config.toml", '# token = "{}"'),
    ],
)
def test_a_token_in_the_wrong_place_is_named(name, text):
    Path(name).write_text(text.format(TOKEN), "utf-16")
    _, hint = token_complaint().splitlines()
    assert name in hint


def test_only_files_whose_names_suggest_settings_are_named():
    Path("notes.txt").write_text(TOKEN)
    Path(".venv").mkdir()
    assert len(token_complaint().splitlines()) == 1


def test_only_near_misses_of_the_files_name_are_named():
    near = ["Config.toml", "confg.toml", "config.tml", "config.toml.txt"]
    for name in [*near, "config.example.toml", "pyproject.toml", "constraints.txt"]:
        Path(name).touch()
    assert [sentence.split("'")[1] for sentence in strays.misnamed_files()] == near


@pytest.mark.parametrize("variable", ["HTTPS_PROXY", "https_proxy"])
@pytest.mark.parametrize("typed", ["proxy:3128", "http://proxy:3128", ' "http://proxy:3128" '])
def test_a_proxy_as_people_type_it(variable, typed, monkeypatch):
    monkeypatch.setenv(variable, typed)
    monkeypatch.setenv("NO_PROXY", "localhost, .discord.gg")
    assert proxy_for(URL("https://discord.com/api")) == URL("http://proxy:3128")
    assert proxy_for(URL("wss://gateway.discord.gg")) is None


@pytest.mark.parametrize(
    "typed",
    ["socks5://me:hunter2@proxy:1080", "me:hunter2", "me:hunter2#@proxy", "me:12/hunter2@proxy"],
)
def test_a_bad_proxy_is_named_and_not_repeated(typed, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", typed)
    with pytest.raises(ConfigError, match="HTTPS_PROXY should be") as caught:
        proxy_for(URL("https://discord.com"))
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize("written", ["3", '"3"', '" 3 "'])
def test_the_number_of_workers_is_read_as_people_write_it(written):
    assert load(f"workers = {written}").workers == 3


@pytest.mark.parametrize("written", ["0", "-1", "17", "2.5", '"auto"'])
def test_any_other_number_of_workers_is_refused_with_an_example(written):
    assert "from 1 to 16, like workers = 2" in complaint(f"workers = {written}")
