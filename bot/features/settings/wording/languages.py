"""Words the choice of a language, and which is in use."""

from bot.language import NP_, _, every_language, speaking
from bot.language.markup import lines, small

MENU = NP_("menu", "🌐 Language")
# Translators: your own language's name for itself, as it should stand in a list of languages.
_OWN_NAME = NP_("this language", "English")


def name(language: str) -> str:
    """Name it in that language itself, so that whoever needs it can find it."""
    with speaking(language):
        return _OWN_NAME()


def names() -> dict[str, str]:
    return {language: name(language) for language in every_language()}


def of_member(language: str, *, is_chosen: bool) -> str:
    if is_chosen:
        return _("**Language:** {language}, as you chose.").format(language=name(language))
    return lines(
        _("**Language:** {language}.").format(language=name(language)),
        small(_("It follows your Discord. `/preferences language` chooses another.")),
    )


def of_server(language: str, *, is_chosen: bool) -> str:
    line = _("**Language of public messages:** {language}.").format(language=name(language))
    why = _("Discord gives it as this server's. `/settings language` chooses another.")
    return line if is_chosen else lines(line, small(why))
