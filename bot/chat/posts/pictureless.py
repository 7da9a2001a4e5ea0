"""A post for where a picture cannot go. Its alt text is enough to play by."""

from dataclasses import replace

from bot.chat.post import Post
from bot.text.markup import lines, small


def in_words(post: Post, why: str) -> Post:
    if post.picture is None:
        return post
    return replace(post, text=lines(post.text, f"> {post.picture.alt}", small(why)), picture=None)
