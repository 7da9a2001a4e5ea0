"""`make catalogues`: collects the messages of `bot.text`, and brings each language up to date."""

import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

from bot import text

FOLDER = Path(text.__file__).with_name("catalogues")
TEMPLATE = "messages.pot"
_KEYWORDS = DEFAULT_KEYWORDS | {"NP_": ((1, "c"), 2)}


def messages() -> Catalog:
    found = Catalog(project="Ninefold", charset="utf-8")
    extracted = extract_from_dir(
        FOLDER.parent, keywords=_KEYWORDS, comment_tags=["Translators:"], strip_comment_tags=True
    )
    for file, _line, message, comments, context in extracted:
        found.add(message, locations=[(file, 0)], auto_comments=comments, context=context)
    return found


def template() -> bytes:
    """It has no date and no line numbers, so it changes only when a message does."""
    written = io.BytesIO()
    write_po(written, messages(), width=100, omit_header=True, include_lineno=False)
    return written.getvalue()


def update(folder: Path = FOLDER) -> None:
    (folder / TEMPLATE).write_bytes(template())
    for path in folder.glob("*.po"):
        catalogue = read_po(io.BytesIO(path.read_bytes()), path.stem)
        catalogue.update(messages(), update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    update()
