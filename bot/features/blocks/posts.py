"""Lists those whom a member has blocked."""

from collections.abc import Sequence

from bot.chat.buttons import page_of
from bot.chat.post import Button, Post, in_rows
from bot.chat.words import names
from bot.features.blocks import taps
from bot.game.model.blocks import Block
from bot.game.model.seat import Player
from bot.language import NP_, _
from bot.language.markup import calendar_date, facts, lines

# Translators: blocks one's opponent.
_BLOCK = NP_("button", "Block")
_UNBLOCK, _UNBLOCK_NUMBER = NP_("button", "Unblock"), NP_("button", "Unblock {number}")
_BUTTONS_IN_A_ROW = 3


def button(game_id: str) -> Button:
    return Button(_BLOCK(), taps.BlockOpponent(game_id))


def blocked(player: Player) -> str:
    return _(
        "Blocked: {name}. They can't ping you, accept your challenges or be paired with you, and "
        "they aren't told. `/block` undoes it."
    ).format(name=names.name(player))


def listing(every: Sequence[Block], number: int) -> Post:
    if not every:
        return Post(_("You have blocked nobody."))
    shown, turns = page_of([*enumerate(every, 1)], number, taps.TurnBlocks)
    rows = (
        facts(f"`{place}` {names.name(each.blocked)}", calendar_date(each.since))
        for place, each in shown
    )
    label = _UNBLOCK if len(every) == 1 else _UNBLOCK_NUMBER
    buttons = [Button(label(number=place), taps.Unblock(each.id)) for place, each in shown]
    text = lines(_("**Those you have blocked**"), *rows)
    return Post(text, rows=[*in_rows(buttons, _BUTTONS_IN_A_ROW), *turns])
