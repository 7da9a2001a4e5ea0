"""Cloudflare, which answers in Discord's place when it blocks a route or the whole address."""

from aiohttp import web

from tests.loopback.model import ApiError

EVERY_ROUTE = "*"


class Cloudflare:
    def __init__(self):
        self.limited, self.blocked = set(), set()
        """The routes that get its 429, and those that get its 403."""
        self.turned_away = 0

    def answer(self, route):
        """None lets the call through."""
        if self.limited & {route, EVERY_ROUTE}:
            self.turned_away += 1
            return web.Response(
                status=429, text="error code: 1015", headers={"Retry-After": "3600"}
            )
        if self.blocked & {route, EVERY_ROUTE}:
            self.turned_away += 1
            raise ApiError(403, 40333)
        return None
