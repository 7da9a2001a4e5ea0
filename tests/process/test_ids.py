import pytest
import typer

from bot.cli.ids import read_id, read_member_or_server

ID, OTHER = 1477998909849600015, 1477998909849600099


@pytest.mark.parametrize(
    "typed",
    [
        f"{ID}",
        f" '{ID}' ",
        f"<@{ID}>",
        f"<@!{ID}>",
        f"<#{ID}>",
        f"https://discord.com/users/{ID}",
        f"https://discord.com/channels/{OTHER}/{ID}",
        f"https://canary.discord.com/channels/{OTHER}/{ID}/{OTHER}",
    ],
)
def test_an_id_is_read_as_people_paste_it(typed):
    assert read_id(typed) == ID


@pytest.mark.parametrize("typed", ["", "alice", "0", "12345", "9" * 19, "9" * 5000, f"<@&{ID}>"])
def test_anything_else_says_how_to_find_one(typed):
    with pytest.raises(typer.BadParameter, match="Developer Mode"):
        read_id(typed)


def test_a_channel_cannot_be_banned():
    with pytest.raises(typer.BadParameter, match="names a channel"):
        read_member_or_server(f"https://discord.com/channels/{OTHER}/{ID}")
