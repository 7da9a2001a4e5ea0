from typing import Annotated

import typer

from bot.lab.catalogues import checks, files


def main(
    add: Annotated[str | None, typer.Option(help="One of Discord's locales, such as nl.")] = None,
) -> None:
    if add:
        files.begin(add.replace("-", "_"))
    files.update()
    faults = [
        f"{path.name}: {fault}"
        for path in files.paths()
        for fault in checks.faults(files.read(path))
    ]
    typer.echo("\n".join(faults) or "Every catalogue is complete.")
    raise typer.Exit(bool(faults))


typer.run(main)
