"""Where Discord will not take a picture, the game goes on without."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

from bot.chat.delivery.requests import Code, Undelivered
from bot.chat.post import Post
from bot.chat.words import permissions
from bot.language import Phrase, speaking
from bot.language.markup import lines, small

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
        return await deliver(in_words(post, _WHY_NO_PICTURE[error.code]))


def in_words(post: Post, why: Phrase) -> Post:
    if post.picture is None:
        return post
    with speaking(post.language):
        post = post.in_words()
        return replace(post, text=lines(post.text, small(why())))
