"""Holds interactions' tokens in memory, for boards that nothing else can reach."""

from typing import Generic, NamedTuple, TypeVar

from cachetools import LRUCache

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


class PrivateBoard(NamedTuple):
    message_id: int
    token: InteractionToken


class PrivateBoards:
    """Knows which private message last showed each game, while a token still reaches it."""

    def __init__(self, most: int) -> None:
        self._tokens = HeldTokens[str]()
        self._message_ids = LRUCache[str, int](most)
        self._game_ids = LRUCache[int, str | None](most)

    def of(self, game_id: str) -> PrivateBoard | None:
        token, message_id = self._tokens.get(game_id), self._message_ids.get(game_id)
        if token and token.is_alive and message_id and self._game_ids.get(message_id) == game_id:
            return PrivateBoard(message_id, token)
        return None

    def note(self, board: PrivateBoard, game_id: str | None) -> None:
        """With no game, the message now shows something else."""
        self._game_ids[board.message_id] = game_id
        if game_id:
            self._message_ids[game_id] = board.message_id
            self._tokens.hold(game_id, board.token)
