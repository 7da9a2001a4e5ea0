"""Holds the group that each /tournament command joins."""

from bot.chat.routing import Routes
from bot.language import N_

routes = Routes()
group = routes.server_group("tournament", N_("Arenas and leagues, now or on a schedule"))
