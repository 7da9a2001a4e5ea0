"""/help."""

from bot.chat.delivery.reply import Reply
from bot.chat.post import Button, Post, tap
from bot.chat.routing import Routes

routes = Routes()

_HELP = """\
## Ninefold
**Ultimate** is nine tic-tac-toe boards in one. Where you play in a small board sends your \
opponent to the matching board; take three boards in a row to win. Its inventor is unknown, and \
Ben Orlin made it popular in 2013.
**Quantum** puts each mark in two squares at once, in superposition. When entangled marks form a \
cycle, a measurement collapses them into classical marks; make a line of those to win. It follows \
Allan Goff's 2006 paper, and borrows its ideas from quantum physics.

**Play**
`/learn` a two-minute lesson
`/ultimate` `/quantum` play the computer
`/challenge` play a friend, or anyone
`/daily` one game a day, the same for the whole server

**In a game**
Tap the buttons, or use `/move`. I can't read chat.
`/board` show it again, or in words with `text: True`
`/resign` give up
`/games` find and resume your games

**Afterwards**
`/review` see what decided a game
`/leaderboard` `/stats` ranks, ratings and streaks
`/settings` time zone, announcements and threads, for managers
`/forget` erase your data"""


@routes.command("help", "The commands, and the rules in brief")
async def show_help(reply: Reply) -> None:
    buttons = [
        Button("Ultimate rules", tap("rules", "ultimate")),
        Button("Quantum rules", tap("rules", "quantum")),
    ]
    await reply.private(Post(_HELP, rows=[buttons]))
