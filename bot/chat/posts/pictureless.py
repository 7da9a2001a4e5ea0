"""A post for where a picture cannot go. Its alt text is enough to play by."""

from dataclasses import replace

from bot.chat.post import Post
from bot.text.language import Phrase, speaking
from bot.text.markup import lines, small


def in_words(post: Post, why: Phrase) -> Post:
    if post.picture is None:
        return post
    with speaking(post.language):
        text = lines(post.text, f"> {post.picture.alt}", small(why()))
    return replace(post, text=text, picture=None)
