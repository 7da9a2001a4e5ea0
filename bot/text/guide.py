"""The bot speaking of itself: the welcome, /help, /learn's choice and /forget."""

from bot.rules import FAMILIES
from bot.text.families import pitch, teaser
from bot.text.language import N_, _
from bot.text.markup import lines

WELCOME = N_(
    "**Hello! I play Ultimate and Quantum Tic-Tac-Toe.** Take on the computer, `/challenge` a "
    "friend, or try the Daily: one game a day, the same for the whole server. `/learn` teaches "
    "either game in two minutes.\n"
    "-# Managers: set the time zone in which the day turns, and I can announce each Daily here."
)
CONFIRM_ERASURE = N_(
    "**Erase everything I hold about you, in every server?** This can't be undone.\n"
    "Your open games are resigned, and your name, games, scores, streaks and ratings are deleted. "
    "Your opponents keep their games with you, without your name.\n"
    "-# Messages already posted stay in Discord. I keep only a code that stops a second attempt at "
    "a current Daily and keeps any disqualification."
)
ERASED = N_("Done. Your data is erased.")
CANCELLED = N_("Nothing has changed.")
DONE = N_("Done.")


def overview(invite_link: str, account_link: str) -> str:
    play = _(
        "**Play**\n"
        "`/learn` a two-minute lesson\n"
        "`/ultimate` `/quantum` play the computer, alone with `private: True`\n"
        "`/challenge` play a friend, or anyone\n"
        "`/daily` one game a day, the same for the whole server; Quantum has its own\n"
        "`/puzzle` find a forced win, at your level\n"
        "`/tournament` an arena for the server"
    )
    in_a_game = _(
        "**In a game**\n"
        "Tap the buttons, or use `/move`. I can't read chat.\n"
        "`/board` show it again, or in words with `text: True`\n"
        "`/resign` give up\n"
        "`/games` find and resume your games"
    )
    afterwards = _(
        "**Afterwards**\n"
        "`/history` `/review` your games, and what decided them\n"
        "`/leaderboard` `/stats` ranks, ratings and streaks\n"
        "`/preferences` your language, and a reminder for the Daily\n"
        "`/settings` language, time zone, announcements and more, for managers\n"
        "`/forget` erase your data"
    )
    elsewhere = _(
        "[Add me to your account](<{account_link}>) to play in any chat, or "
        "[to a server](<{invite_link}>) for threads, ratings and leaderboards."
    ).format(account_link=account_link, invite_link=invite_link)
    heading = lines("## Ninefold", *map(pitch, FAMILIES))
    return "\n\n".join((heading, play, in_a_game, afterwards, elsewhere))


def choice_of_lessons() -> str:
    question = _("**Which game would you like to learn?** Each takes two or three minutes.")
    return lines(question, *map(teaser, FAMILIES))
