"""Lists the buttons that block and unblock."""

from bot.chat.taps import GameTap, Tap


class BlockOpponent(GameTap, action="block"): ...


class Unblock(Tap, action="unblock"):
    block_id: int


class TurnBlocks(Tap, action="blocks"):
    number: int
