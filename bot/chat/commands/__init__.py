"""A file for each feature, with its commands and taps. They do not import each other."""

from bot.chat.commands import (
    daily,
    forget,
    help,
    history,
    in_game,
    learn,
    matches,
    pad,
    practice,
    quantum,
    resuming,
    settings,
    standings,
    study,
    ultimate,
)

FEATURES = (
    ultimate,
    quantum,
    practice,
    pad,
    in_game,
    resuming,
    matches,
    daily,
    standings,
    study,
    history,
    learn,
    help,
    settings,
    forget,
)
