"""`ninefold draw`: a record as a picture file."""

from pathlib import Path
from typing import Annotated

import typer

from bot.language import records
from bot.pictures import draw_board, draw_replay
from bot.rules import pasted


def draw(
    record: Annotated[
        str,
        typer.Argument(
            metavar="RECORD",
            help='A game\'s name and its moves, in quotes: "ultimate e5 d4".'
            " Other sites' notations are read too.",
        ),
    ],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FILE", help="The .png or .gif file to write."),
    ],
) -> None:
    """Write a position's PNG or, with a .gif name, the whole game's replay."""
    suffix = output.suffix.lower()
    if suffix not in (".png", ".gif"):
        raise _failure(f"{output} must end in .png for the position, or .gif for the replay.")
    found = pasted.read(record, may_be_empty=True) or pasted.of_no_game()
    if not found.is_readable:
        raise _failure(records.why_unread(found))
    position = found.position
    if note := records.how_read(found):
        typer.echo(note)
    picture = draw_replay(position) if suffix == ".gif" else draw_board(position)
    try:
        output.write_bytes(picture.data)
    except OSError as error:
        raise _failure(f"Cannot write {output}: {error.strerror}.") from None
    typer.echo(f"Wrote {output} ({len(picture.data):,} bytes).")


def _failure(message: str) -> typer.Exit:
    typer.echo(message, err=True)
    return typer.Exit(1)
