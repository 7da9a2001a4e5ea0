"""Writes the template of every message, and each language's catalogue."""

import io
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

from bot import language
from bot.lab.catalogues import notes

FOLDER = Path(language.__file__).with_name("catalogues")
TEMPLATE = "messages.pot"
_KEYWORDS: dict[str, Any] = DEFAULT_KEYWORDS | {"NP_": ((1, "c"), 2), "counted": (1, 2)}


def messages() -> Catalog:
    found = Catalog(project="Ninefold", charset="utf-8")
    extracted = extract_from_dir(
        FOLDER.parents[1],
        keywords=_KEYWORDS,
        comment_tags=["Translators:"],
        strip_comment_tags=True,
    )
    for file, _line, message, comments, context in extracted:
        found.add(message, locations=[(file, 0)], auto_comments=comments, context=context)
    for each in found:
        each.auto_comments += notes.on(each) if each.id else []
    return found


def template() -> bytes:
    """It has no date and no line numbers, so it changes only when a message does."""
    written = io.BytesIO()
    write_po(written, messages(), width=100, omit_header=True, include_lineno=False)
    return written.getvalue()


def paths(folder: Path = FOLDER) -> list[Path]:
    return sorted(folder.glob("*.po"))


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, path.stem)


def write(path: Path, catalogue: Catalog) -> None:
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def begin(language: str, folder: Path = FOLDER) -> None:
    if (path := folder / f"{language}.po").exists():
        return
    empty = Catalog(
        language,
        header_comment="# Glossary:\n#",
        project="Ninefold",
        version="1",
        msgid_bugs_address=" ",
        last_translator="none",
        language_team="none",
        fuzzy=False,
    )
    empty.revision_date = empty.creation_date
    write(path, empty)


def update(folder: Path = FOLDER) -> None:
    """A message whose English has changed keeps its translation, marked fuzzy and so not used."""
    (folder / TEMPLATE).write_bytes(template())
    for path in paths(folder):
        catalogue = read(path)
        catalogue.update(messages(), update_creation_date=False)
        write(path, catalogue)
