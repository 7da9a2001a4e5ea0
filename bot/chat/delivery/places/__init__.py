"""Lists the kinds of place in which a game can be shown."""

import discord

from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.places.channel import Channel
from bot.chat.delivery.places.commons import Commons
from bot.chat.delivery.places.place import Place
from bot.chat.delivery.places.private_message import PrivateMessage
from bot.chat.delivery.places.token_only import TokenOnly
from bot.game.model.game import Game
from bot.game.model.location import Board

_PLACES: tuple[type[Place], ...] = (PrivateMessage, TokenOnly, Commons, Channel)
"""A board is in the first that holds it."""


def of(via: Messenger, game: Game, board: Board, tapped: discord.Message | None) -> Place:
    return next(place(via, game, board, tapped) for place in _PLACES if place.holds(game, board))
