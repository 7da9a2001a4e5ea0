"""Quantum's name and rules."""

from bot.language import N_, NP_
from bot.language.families.base import Guide

GUIDE = Guide(
    # Translators: the short name of Quantum Tic-Tac-Toe.
    name=N_("Quantum"),
    rules=N_(
        "## Quantum Tic-Tac-Toe\n"
        "**Make a whole row, column or diagonal of classical marks to win.**\n"
        "1. Each move puts one **quantum mark** (X₁, O₂, X₃ …) in two squares at once: it is in "
        "**superposition**. Any number of quantum marks may share a square.\n"
        "2. Marks that share a square are **entangled**, because only one of them can end up "
        "there.\n"
        "3. A move that links two squares which are already connected closes a **cycle**. That "
        "forces a **measurement**: the *other* player chooses which of its two squares the last "
        "mark takes, then makes their own move.\n"
        "4. The marks **collapse**. The chosen one becomes **classical** and pushes every other "
        "mark in its square to its twin square, and so on. Classical marks never move, and their "
        "squares are closed.\n"
        "5. If both sides get a line at once, look at the highest number in each: the lower one "
        "wins.\n"
        "6. A last empty square becomes classical by itself. The game is drawn once every line "
        "holds classical marks of both sides.\n"
        "\n"
        "To move, tap two squares, or type `/move` with both, like `a1 c3`. A collapse is one "
        "square.\n"
        "-# The rules follow Allan Goff (American Journal of Physics, 2006), whose game borrows "
        "these ideas from quantum physics. On 3×3, X can force a win. From 5×5 up, good players "
        "nearly always draw."
    ),
    goal=NP_("banner", "Make a whole line of classical marks to win."),
    pitch=N_(
        "**Quantum** puts each mark in two squares at once, in superposition. When entangled "
        "marks form a cycle, a measurement collapses them into classical marks; make a line of "
        "those to win. It follows Allan Goff's 2006 paper, and borrows its ideas from quantum "
        "physics."
    ),
    teaser=N_("**Quantum:** every mark is in two squares at once, until it collapses."),
    rules_label=NP_("button", "Quantum rules"),
    play_label=NP_("button", "Play Quantum"),
    daily_name=N_("Quantum Daily"),
    full_daily_name=N_("Quantum Daily"),
    daily_label=NP_("button", "Play the Quantum Daily"),
    daily_command="/daily game:quantum",
    # Translators: how often two of a player's classical marks shared a line, and the computer's.
    gains=N_("twos {taken}–{lost}"),
    tie_rule=N_(
        "Equal scores go by moves held out in losses, then by each side's twos: every two of its "
        "classical marks that share a line."
    ),
    puzzle_name=N_("Quantum puzzle"),
)
