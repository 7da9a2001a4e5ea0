"""The ping for a player whose time is running out, or who is called back after an outage."""

from datetime import datetime

from bot.chat.post import Button, Post, tap
from bot.chat.posts import words
from bot.model.game import Game


def reminder(game: Game, due_at: datetime) -> Post:
    """`due_at` tells it apart from the game's other reminders."""
    assert game.turn
    assert game.deadline
    player = game.player(game.turn)
    assert player
    text = (
        f"{words.mention(player)}, it's your move against {words.opponent(game, game.turn)}. "
        f"Time runs out {words.countdown(game.deadline)}."
    )
    button = Button("Show board", tap("reminded", game.id, int(due_at.timestamp())))
    return Post(text, None, [[button]], [player.id])
