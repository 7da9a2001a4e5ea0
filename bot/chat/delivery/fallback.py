"""Where Discord will not take a picture, the game goes on without."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.chat.delivery.calls import Code, Undelivered
from bot.chat.post import Post
from bot.chat.posts import pictureless
from bot.text import permissions
from bot.text.language import Phrase

T = TypeVar("T")

_WHY_NO_PICTURE: dict[int, Phrase] = {
    Code.UPLOADS_LIMITED: permissions.UPLOADS_LIMITED,
    Code.MISSING_PERMISSIONS: permissions.NO_PICTURES,
}


async def or_in_words(post: Post, deliver: Callable[[Post], Awaitable[T]]) -> T:
    try:
        return await deliver(post)
    except Undelivered as error:
        if post.picture is None or error.code not in _WHY_NO_PICTURE:
            raise
        return await deliver(pictureless.in_words(post, _WHY_NO_PICTURE[error.code]))
