"""Keeping members' and servers' languages. Every interaction asks, so they are held in memory."""

from contextlib import suppress
from dataclasses import replace

from bot.model.errors import StorageError
from bot.model.languages import LanguageSetting, Speaker, Whose
from bot.play.services import Services
from bot.store import languages
from bot.store.database import Reader


async def get(services: Services, whose: Whose) -> LanguageSetting:
    if setting := services.languages.get(whose):
        return setting
    setting = await languages.get(services.db.reader, whose)
    return services.languages.setdefault(whose, setting)  # It may have been changed meanwhile.


async def choose(services: Services, whose: Whose, locale: str | None) -> None:
    """Store the choice. With None, the language follows Discord again."""
    async with services.db.transaction() as sql:
        setting = replace(await languages.get(sql, whose), chosen=locale)
        await languages.save(sql, whose, setting)
    services.languages[whose] = setting


async def keep_current(services: Services, whose: Whose, seen: str) -> None:
    """Stores nothing about a member who is not known already."""
    with suppress(StorageError):  # An old language is no reason to refuse anything.
        is_new = (await get(services, whose)).seen != seen
        if not (is_new and await _may_keep(services.db.reader, whose)):
            return
        async with services.db.transaction() as sql:
            if not await _may_keep(sql, whose):
                return  # They have just erased their data.
            setting = replace(await languages.get(sql, whose), seen=seen)
            await languages.save(sql, whose, setting)
        services.languages[whose] = setting


async def _may_keep(sql: Reader, whose: Whose) -> bool:
    return whose.speaker is Speaker.SERVER or await languages.is_known(sql, whose.id)
