"""Ultimate's name and rules."""

from bot.language import N_, NP_
from bot.language.families.base import Guide

GUIDE = Guide(
    # Translators: the short name of Ultimate Tic-Tac-Toe.
    name=N_("Ultimate"),
    rules=N_(
        "## Ultimate Tic-Tac-Toe\n"
        "Nine small boards make one big one. **Take three boards in a row to win.**\n"
        "1. X opens on any square.\n"
        "2. **Where you play within a small board sends your opponent to the matching board.** "
        "Play in the top right of any board, and they must reply in the top right board. That "
        "board is **lit**.\n"
        "3. Three in a row takes a small board, and closes it. A full board with no line is "
        "closed too, and belongs to nobody.\n"
        "4. Sent to a closed board? That's a **free move**: play in any open board.\n"
        "5. The game is drawn as soon as neither side can make a line of boards.\n"
        "\n"
        "Against the computer, a win scores 100, plus 1 for each mark fewer than 40 that you "
        "needed. A draw scores 50.\n"
        "\n"
        "To move, tap a square, or type `/move` with its column and row, like `e5`. `1` to `9` "
        "count across the lit board.\n"
        "-# Also called super or meta tic-tac-toe. Nobody knows who invented it; Ben Orlin's 2013"
        " post on Math with Bad Drawings made it popular. X has a real advantage, but these rules"
        " are unsolved."
    ),
    goal=NP_("banner", "Take three small boards in a row to win."),
    pitch=N_(
        "**Ultimate** is nine tic-tac-toe boards in one. Where you play in a small board sends "
        "your opponent to the matching board; take three boards in a row to win. Its inventor is "
        "unknown, and Ben Orlin made it popular in 2013."
    ),
    teaser=N_(
        "**Ultimate:** nine boards in one, where each move decides where your opponent plays."
    ),
    rules_label=NP_("button", "Ultimate rules"),
    play_label=NP_("button", "Play Ultimate"),
    daily_name=NP_("the game that everyone plays once a day", "Daily"),
    full_daily_name=N_("Ultimate Daily"),
    daily_label=NP_("button", "Play the Daily"),
    daily_command="/daily",
    # Translators: the small boards that a player took, and that the computer did.
    gains=N_("boards {taken}–{lost}"),
    tie_rule=N_(
        "Equal scores go by moves held out in losses, then by small boards taken and lost."
    ),
    puzzle_name=N_("Ultimate puzzle"),
)
