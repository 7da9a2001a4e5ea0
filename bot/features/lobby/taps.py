"""Lists the button that does what /play does."""

from bot.chat.taps import Tap


class OpenLobby(Tap, action="play"): ...
