from string import Formatter

import pytest

from bot.lab.catalogues import files as catalogues
from bot.model.refusals import Refusal, Why
from bot.text import labels, language, refusals

POLISH = """
msgid ""
msgstr ""
"Language: pl\\n"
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


def test_every_refusal_has_a_sentence():
    assert set(refusals.SENTENCES) == set(Why)


@pytest.mark.parametrize(("count", "expected"), [(1, "1 gra"), (22, "22 gry"), (12, "12 gier")])
def test_an_updated_catalogue_is_spoken_with_its_plurals(tmp_path, monkeypatch, count, expected):
    (tmp_path / "pl.po").write_text(POLISH, encoding="utf-8")
    catalogues.update(tmp_path)
    updated = (tmp_path / "pl.po").read_text(encoding="utf-8")
    assert ("That game is over." in updated, "that is gone" in updated) == (True, False)

    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    with language.speaking("pl"):
        assert refusals.explain(Refusal(Why.THEIR_GAMES_FULL, count=count)) == expected
        assert (labels.UNDO(), labels.HINT()) == ("Cofnij", "Hint")
    assert labels.UNDO() == "Undo"
