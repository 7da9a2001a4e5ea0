"""Scripted answers for the transport."""

import time
from types import SimpleNamespace

from bot.chat.delivery.endpoint import Endpoint

CHANNEL = Endpoint("POST /channels/{channel_id}/messages", "1", is_interaction=False)
CALLBACK = Endpoint("POST /interactions/{id}/{token}/callback", "1+a", is_interaction=True)


def answer(status=200, body=None, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return SimpleNamespace(status=status, reason="", headers=named), body or {}


def limited(seconds, **more):
    return answer(429, {"retry_after": seconds, **more})


class Script:
    def __init__(self, *answers):
        self.answers, self.asked_at = list(answers), []

    async def __call__(self):
        self.asked_at.append(time.monotonic())
        return self.answers.pop(0) if self.answers else answer()
