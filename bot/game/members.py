"""Keeps names, languages and preferences current. Every move asks, so they are held in memory."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.game.model.seat import Player
from bot.game.model.settings import LanguageSetting, Preferences, Speaker
from bot.game.services import Services
from bot.game.store import languages, members, preferences
from bot.storage.database import Reader
from bot.storage.writer import StorageError


async def keep_name(services: Services, server_id: int, player: Player) -> None:
    key = (server_id, player.id)
    if services.checked_names.get(key) == player.name:
        return
    with suppress(StorageError):  # An old name is no reason to refuse anything.
        if await members.name_of(services.db.reader, *key) not in (None, player.name):
            async with services.db.transaction() as sql:
                await members.rename(sql, server_id, player)
        services.checked_names[key] = player.name


async def preferences_of(services: Services, player_id: int) -> Preferences:
    if chosen := services.preferences.get(player_id):
        return chosen
    chosen = await preferences.get(services.db.reader, player_id)
    return services.preferences.setdefault(player_id, chosen)  # They may have changed meanwhile.


async def prefer(services: Services, player_id: int, **choices: Any) -> None:
    async with services.db.transaction() as sql:
        chosen = replace(await preferences.get(sql, player_id), **choices)
        await preferences.save(sql, player_id, chosen)
    services.preferences[player_id] = chosen


async def language_of(services: Services, speaker: Speaker) -> LanguageSetting:
    if setting := services.languages.get(speaker):
        return setting
    setting = await languages.get(services.db.reader, speaker)
    return services.languages.setdefault(speaker, setting)  # It may have been changed meanwhile.


async def choose_language(services: Services, speaker: Speaker, locale: str | None) -> None:
    """Store the choice. With None, the language follows Discord again."""
    async with services.db.transaction() as sql:
        setting = replace(await languages.get(sql, speaker), chosen=locale)
        await languages.save(sql, speaker, setting)
    services.languages[speaker] = setting


async def keep_language(services: Services, speaker: Speaker, seen: str) -> None:
    """Stores nothing about a member who is not known already."""
    with suppress(StorageError):  # An old language is no reason to refuse anything.
        is_new = (await language_of(services, speaker)).seen != seen
        if not (is_new and await _may_keep(services.db.reader, speaker)):
            return
        async with services.db.transaction() as sql:
            if not await _may_keep(sql, speaker):
                return  # They have just erased their data.
            setting = replace(await languages.get(sql, speaker), seen=seen)
            await languages.save(sql, speaker, setting)
        services.languages[speaker] = setting


async def _may_keep(sql: Reader, speaker: Speaker) -> bool:
    return speaker.is_server or await languages.is_known(sql, speaker.id)
