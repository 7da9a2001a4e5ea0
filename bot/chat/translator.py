"""Translates commands' descriptions and choices for each of Discord's locales.

Their names stay English.
"""

import discord
from discord import app_commands

from bot.language import ENGLISH, Phrase, for_locale, speaking


def translatable(phrase: Phrase) -> app_commands.locale_str:
    return app_commands.locale_str(phrase.english, phrase=phrase)


class CommandTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        phrase: Phrase | None = string.extras.get("phrase")
        if phrase is None or (language := for_locale(locale.value)) == ENGLISH:
            return None
        with speaking(language):
            return phrase()
