"""Says why a block is refused."""

from bot.language import N_, counted

ERASED = N_("Your opponent has erased their data, so I no longer know whom to block.")
NOT_ONESELF = N_("You can't block yourself or a bot.")


def too_many(count: int) -> str:
    return counted(
        "You have blocked {count} member, which is the limit. `/block` lists them.",
        "You have blocked {count} members, which is the limit. `/block` lists them.",
        count,
    )
