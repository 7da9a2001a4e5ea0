"""Holds interactions' tokens in memory, for boards that nothing else can reach."""

from typing import Generic, TypeVar

from bot.chat.delivery.interaction_token import InteractionToken

Key = TypeVar("Key")


class HeldTokens(Generic[Key]):
    """Keeps the latest token for each key, and lets go of dead ones. Nothing here is stored."""

    def __init__(self) -> None:
        self._tokens: dict[Key, InteractionToken] = {}
        """The longest held comes first."""

    def get(self, key: Key) -> InteractionToken | None:
        return self._tokens.get(key)

    def hold(self, key: Key, token: InteractionToken) -> None:
        self._tokens.pop(key, None)
        while self._tokens and not self._tokens[oldest := next(iter(self._tokens))].is_alive:
            del self._tokens[oldest]
        self._tokens[key] = token
