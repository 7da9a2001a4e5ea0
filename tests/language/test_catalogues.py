import re
from string import Formatter

import pytest
from babel import Locale

from bot import language
from bot.chat import options
from bot.chat.words import names
from bot.features.league.commands import BOARDS, RATINGS_BY_GAME
from bot.features.matches import refusals as matches_refusals
from bot.features.matches.commands.challenges import PACES
from bot.features.practice.wording import HINT, UNDO
from bot.features.settings import zones
from bot.features.settings.refusals import UNKNOWN_ZONE
from bot.features.settings.wording import languages, server
from bot.game.model import refusals
from bot.game.model.refusals import Refusal
from bot.lab.catalogues import checks, notes
from bot.lab.catalogues import files as catalogues

TRANSLATED = language.every_language()[1:]

PARTLY_TRANSLATED = """
msgid ""
msgstr ""
"Language: szl\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20)"
" ? 1 : 2);\\n"

msgctxt "button"
msgid "Undo"
msgstr "Cofnij"

msgid "They have {count} game going, which is the limit."
msgid_plural "They have {count} games going, which is the limit."
msgstr[0] "{count} gra"
msgstr[1] "{count} gry"
msgstr[2] "{count} gier"

msgid "A message that is gone."
msgstr "Nie ma."
"""


def test_the_template_is_current():
    stored = (catalogues.FOLDER / catalogues.TEMPLATE).read_text(encoding="utf-8")
    assert stored == catalogues.template().decode(), "Run `make catalogues`."


def test_every_placeholder_has_a_name():
    """A translation may need them in another order."""
    for message in catalogues.messages():
        for form in message.id if message.pluralizable else [message.id]:
            names = [name for _, name, _, _ in Formatter().parse(form) if name is not None]
            assert all(name.isidentifier() for name in names), form


@pytest.mark.parametrize(("count", "expected"), [(1, "1 gra"), (22, "22 gry"), (12, "12 gier")])
def test_an_updated_catalogue_is_spoken_with_its_plurals(tmp_path, monkeypatch, count, expected):
    (tmp_path / "szl.po").write_text(PARTLY_TRANSLATED, encoding="utf-8")
    catalogues.update(tmp_path)
    updated = (tmp_path / "szl.po").read_text(encoding="utf-8")
    assert ("That game is over." in updated, "that is gone" in updated) == (True, False)

    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    with language.speaking("szl"):
        assert Refusal(matches_refusals.their_games_full, count=count).explain() == expected
        assert (UNDO(), HINT()) == ("Cofnij", "Hint")
    assert UNDO() == "Undo"


@pytest.fixture(scope="module")
def wanted():
    return {(message.context, message.id) for message in catalogues.messages()} - {(None, "")}


@pytest.mark.parametrize("spoken", TRANSLATED)
def test_a_catalogue_is_complete_current_and_sound(spoken, wanted):
    catalogue = catalogues.read(catalogues.FOLDER / f"{spoken}.po")
    held = {(message.context, message.id) for message in catalogue} - {(None, "")}
    assert held == wanted, "Run `make catalogues`."
    assert [*checks.faults(catalogue)] == []
    assert "Glossary" in catalogue.header_comment


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("That game is over.", "", "missing"),
        ("{name} resigned.", "{nom} abandonne.", "placeholders"),
        ("{name} resigned.", "Abandon.", "placeholders"),
        ("{name} resigned.", "{name} {name.id}", "placeholders"),
        ("{name} resigned.", "{name} }", "placeholders"),
        ("Erase your data", "e" * 101, "longer than 100"),
        ("-# This game has moved. `/games` finds it.", "-# Voir `/jeux`.", "backticks"),
        ("-# This game has moved. `/games` finds it.", "Voir `/games`.", "lines, links"),
        ("**Your turn.**", "**À toi.", "bold"),
        ("**Your turn.**", "**どうぞ。**", "full-width"),
        ("You have g4 and i6: what lies between them?", "g4 et і6 ?", "squares"),
    ],
)
def test_the_checks_find_each_kind_of_fault(english, translation, fault):
    catalogue = catalogues.read(catalogues.FOLDER / "fr.po")
    catalogue[english].string = translation
    (found,) = checks.faults(catalogue)
    assert fault in found


def test_a_translation_of_earlier_english_is_stale_and_is_not_spoken(tmp_path, monkeypatch):
    french = (catalogues.FOLDER / "fr.po").read_text(encoding="utf-8")
    earlier = french.replace('"That game is over."', '"That game is done."')
    (tmp_path / "fr_CA.po").write_text(earlier, encoding="utf-8")
    catalogues.update(tmp_path)
    (found,) = checks.faults(catalogues.read(tmp_path / "fr_CA.po"))
    assert found.startswith("stale")
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    with language.speaking("fr_CA"):
        assert Refusal(refusals.GAME_OVER).explain() == "That game is over."


def test_a_new_language_begins_with_every_message_missing(tmp_path, wanted):
    catalogues.begin("nl", tmp_path)
    catalogues.update(tmp_path)
    assert len([*checks.faults(catalogues.read(tmp_path / "nl.po"))]) == len(wanted)


def test_english_fits_where_translations_must():
    for message in filter(lambda message: message.id, catalogues.messages()):
        assert len(notes.english(message)) <= notes.room(message)[0], message.id


@pytest.mark.parametrize("spoken", TRANSLATED)
def test_plural_forms_divide_numbers_as_the_language_does(spoken):
    rule, form = Locale.parse(spoken).plural_form, language._catalogue(spoken).plural
    pairs = {(rule(count), form(count)) for count in range(1, 1200)}
    assert len(pairs) == len(dict(pairs)) == len({index for _, index in pairs})


@pytest.mark.parametrize("spoken", TRANSLATED)
def test_choices_can_be_told_apart(spoken):
    with language.speaking(spoken):
        for group in (names.LEVELS, PACES, BOARDS | RATINGS_BY_GAME):
            assert len({name() for name in group.values()}) == len(group)
        assert all(game in name().lower() for game, name in options.GAMES_BY_NAME.items())
    assert [*languages.names().values()].count(languages.name(spoken)) == 1


@pytest.mark.parametrize("spoken", TRANSLATED)
def test_the_places_given_as_examples_are_understood(spoken):
    with language.speaking(spoken):
        advice = Refusal(UNKNOWN_ZONE).explain()
        for example in (server.ZONE_FORM_EXAMPLE(), *re.findall("`(.+?)`", advice)):
            assert zones.find(example)


def test_each_of_discords_locales_has_its_language_or_english():
    own = ["es-ES", "pt-BR", "fr", "de", "it", "pl", "tr", "ru", "uk", "ja", "ko", "zh-CN"]
    assert [language.locale_of(language.for_locale(locale)) for locale in own] == own
    assert language.for_locale("es-419") == "es_ES"
    others = "en-US", "en-GB", "zh-TW", "../de", None
    assert {*map(language.for_locale, others)} == {language.ENGLISH}


def test_turkish_keeps_the_dot_of_a_capital_i():
    with language.speaking("tr"):
        assert language.capitalised("ileri") == "İleri"
    assert language.capitalised("it") == "It"
