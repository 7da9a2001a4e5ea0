"""Holds the button that confirms /forget."""

from bot.chat.taps import Tap


class ConfirmErasure(Tap, action="forget"): ...
