"""Describes a request in the terms by which Discord limits and refuses it."""

from typing import NamedTuple


class Endpoint(NamedTuple):
    route: str
    """This is the method, and the path without its ids."""
    resource: str
    """This is the channel, server or interaction. Each has buckets of its own."""
    is_interaction: bool
    """These are outside the global limit."""
    has_upload: bool = False

    @property
    def is_first_answer(self) -> bool:
        """An interaction's first answer is in no bucket."""
        return self.route.endswith("/callback")

    @property
    def is_about_a_channel(self) -> bool:
        return " /channels/" in self.route

    @property
    def fetches_a_channel(self) -> bool:
        return self.route == "GET /channels/{channel_id}"
