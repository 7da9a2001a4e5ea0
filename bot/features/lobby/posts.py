"""Lays out what the features offer."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat.offers import Offer, Shelf
from bot.chat.post import Button, Post
from bot.features.lobby.taps import OpenLobby
from bot.language import NP_, _
from bot.language.markup import lines

_PLAY = NP_("button", "Play")


def lobby(offers: Sequence[Offer]) -> Post:
    offers = sorted(offers, key=lambda offer: offer.shelf)
    rows = [[b for each in offers if each.shelf is shelf for b in each.buttons] for shelf in Shelf]
    text = lines(_("### What will you play?"), *(offer.text for offer in offers))
    return Post(text, rows=[*filter(None, rows)])


def button() -> Button:
    return Button(_PLAY(), OpenLobby(), ButtonStyle.success)
