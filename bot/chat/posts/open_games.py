"""The list of a player's unfinished games."""

from collections.abc import Callable, Sequence

from bot.chat.post import Button, Post, in_rows, tap
from bot.chat.posts import words
from bot.model.game import Game, Kind

_LONGEST_LIST = 4096
"""An embed's limit."""


def listing(playing: Sequence[Game], player_id: int) -> Post:
    text = _text(playing, player_id, _linked_title)
    if words.length(text) > _LONGEST_LIST:
        text = _text(playing, player_id, _title_and_channel)
    buttons = [
        Button("Resume" if len(playing) == 1 else f"Resume {number}", tap("resume", game.id))
        for number, game in enumerate(playing, 1)
    ]
    return Post(text, rows=in_rows(buttons))


def link(game: Game) -> str:
    place = game.place
    channel = f"https://discord.com/channels/{game.server_id or '@me'}/{place.channel_id}"
    return f"{channel}/{place.board_id}" if place.board_id else channel


def _text(playing: Sequence[Game], player_id: int, title: Callable[[Game], str]) -> str:
    lines = (f"{n}. {_line(game, player_id, title(game))}" for n, game in enumerate(playing, 1))
    return words.lines("**Your games**", *lines)


def _linked_title(game: Game) -> str:
    """No name goes in here: Discord does not render a masked link that holds an emoji."""
    return f"[{words.game_title(game)}](<{link(game)}>)"


def _title_and_channel(game: Game) -> str:
    return f"{words.game_title(game)} in <#{game.place.channel_id}>"


def _line(game: Game, player_id: int, title: str) -> str:
    side = game.side_of(player_id)
    assert side
    deadline = game.deadline if game.kind is not Kind.COMPUTER else None
    return words.facts(
        title if game.kind is Kind.DAILY else f"{title} against {words.opponent(game, side)}",
        "**your turn**" if game.turn is side else "their turn",
        f"time runs out {words.countdown(deadline)}" if deadline else None,
    )
