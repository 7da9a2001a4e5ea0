"""The kinds of place in which members meet the bot."""

from enum import Enum

NO_SERVER = 0
"""Stands in for a server's id. It falls on shard 0, as direct messages do."""
SERVER_INSTALL, ACCOUNT_INSTALL = 0, 1
_IN_A_SERVER, _AMONG_FRIENDS = 0, 2


class Place(Enum):
    SERVER = "a server with the bot"
    NO_BOT_SCOPE = "a server with only the commands"
    FOREIGN_SERVER = "a foreign server"
    FRIENDS_DM = "a friends' DM"
    GROUP = "a group"

    @property
    def has_bot(self):
        return self is Place.SERVER

    @property
    def is_server(self):
        return self not in (Place.FRIENDS_DM, Place.GROUP)

    @property
    def install(self):
        """The integration type by which commands come to be here."""
        return SERVER_INSTALL if self in (Place.SERVER, Place.NO_BOT_SCOPE) else ACCOUNT_INSTALL

    @property
    def context(self):
        return _IN_A_SERVER if self.is_server else _AMONG_FRIENDS


TOKENS_ONLY = [place for place in Place if not place.has_bot]
BY_ACCOUNT = [place for place in Place if place.install == ACCOUNT_INSTALL]
