"""Starts the `ninefold` command. Worker processes import this too, and must not load the rest."""


def main() -> None:
    from bot.cli import cli

    cli(prog_name="ninefold")


if __name__ == "__main__":
    main()
