"""A post for where a picture cannot go. Its alt text is enough to play by."""

from dataclasses import replace

from bot.chat.post import Post

NOT_PERMITTED = "I need the **Attach Files** permission here to show this as a picture."
UPLOADS_LIMITED = "Discord has limited uploads in this server, so I can't show this as a picture."


def in_words(post: Post, why: str) -> Post:
    if post.picture is None:
        return post
    return replace(post, text=f"{post.text}\n> {post.picture.alt}\n-# {why}", picture=None)
