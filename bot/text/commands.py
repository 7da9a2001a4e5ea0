"""What Discord shows of the slash commands. Their names and values are the same everywhere."""

from bot.model.clock import Pace
from bot.model.standings import Ranking
from bot.text.language import N_, NP_

ULTIMATE = N_("Play Ultimate Tic-Tac-Toe against the computer")
QUANTUM = N_("Play Quantum Tic-Tac-Toe against the computer")
LEVEL = N_("How well the computer plays (default: medium)")
SIDE = N_("X (default) moves first")
# Translators: Discord shows the choices True and False in English, here and everywhere.
PRIVATE = N_("True shows the game only to you")
SIZE = N_("Squares along a side, 3 (default) to 8. From 5 up, good players nearly always draw")

CHALLENGE = N_("Challenge a member, or anyone, to a game")
CHALLENGE_OPPONENT = N_("Leave this out to let anyone accept")
WHICH_GAME = N_("Which game (default: ultimate)")
CHALLENGE_SIDE = N_("Your side. Only games with random sides (the default) are rated")
CHALLENGE_PACE = N_("The time for each move (default: day)")
GAMES_BY_NAME = {
    # Translators: other messages tell members to type these two, so keep the English word,
    # in brackets if you put another before it.
    "ultimate": NP_("choice", "ultimate"),
    "quantum": NP_("choice", "quantum"),
}
RATINGS_BY_GAME = {
    Ranking.ULTIMATE: NP_("choice, for the leaderboard of ratings", "ultimate"),
    Ranking.QUANTUM: NP_("choice, for the leaderboard of ratings", "quantum"),
}
RANDOM_SIDE = NP_("choice", "random")
PACES = {
    Pace.BLITZ: NP_("choice", "blitz (30 seconds a move)"),
    Pace.LIVE: NP_("choice", "live (5 minutes a move)"),
    Pace.HOUR: NP_("choice", "hour (an hour a move)"),
    Pace.DAY: NP_("choice", "day (a day a move)"),
    Pace.SLOW: NP_("choice", "slow (3 days a move)"),
}

MOVE = N_("Move by coordinate, like e5 or a1 c3")
MOVE_AT = N_("A square like e5, or two for a quantum mark, like a1 c3")
BOARD = N_("Show your game again, as a picture or in words")
BOARD_TEXT = N_("Describe the position in words, just for you")
RESIGN = N_("Give up your game in this channel")
GAMES = N_("List your unfinished games, and resume one")
DAILY = N_("Play today's Daily: one attempt, the same game for everyone")
WHICH_DAILY = N_("Which game's Daily (default: ultimate)")
PUZZLE = N_("Find a forced win, in a puzzle at your level")

LEADERBOARD = N_("This server's Daily scores, streaks and ratings")
LEADERBOARD_BOARD = N_("Which board (default: today)")
LEADERBOARD_DATE = N_("Like 2027-01-31. Picks the day, week or month that holds it")
LEADERBOARD_GAME = N_("Which game's Daily or puzzles (default: ultimate)")
LEADERBOARD_PRIVATE = N_("True shows it only to you")
BOARDS = {
    Ranking.TODAY: NP_("choice", "today"),
    Ranking.YESTERDAY: NP_("choice", "yesterday"),
    Ranking.WEEK: NP_("choice", "week"),
    Ranking.LAST_WEEK: NP_("choice", "last-week"),
    Ranking.MONTH: NP_("choice", "month"),
    Ranking.LAST_MONTH: NP_("choice", "last-month"),
    Ranking.ALL_TIME: NP_("choice", "all-time"),
    Ranking.STREAKS: NP_("choice", "streaks"),
    Ranking.PUZZLES: NP_("choice", "puzzles"),
}
STATS = N_("Results, ratings and streaks")
STATS_PLAYER = N_("Whose (default: yours)")
HISTORY = N_("Page through finished games, and review any of them")
REVIEW = N_("See what decided a finished game")
REVIEW_MATCH = N_("One of your games (default: the latest), or a record like: ultimate e5 d4")

TOURNAMENT = N_("An arena that members can join and leave at any time")
TOURNAMENT_CREATE = N_("Start a tournament in this channel. Needs Manage Server")
TOURNAMENT_PACE = N_("The time for each move (default: blitz)")
TOURNAMENT_MINUTES = N_("How long it lasts, from 15 to 10080 (default: 60)")
TOURNAMENT_WAIT = N_("Minutes until it starts (default: 10)")
TOURNAMENT_NAME = N_("What to call it")
TOURNAMENT_STANDINGS = N_("See the running tournament, or else the last one played")
TOURNAMENT_CANCEL = N_("End the running tournament with no winner. Needs Manage Server")

PREFERENCES = N_("See or change your own settings")
PREFERENCES_LANGUAGE = N_("For what only you see (default: your language in Discord)")
PREFERENCES_REMINDER = N_("True sends you a DM in the evening if you haven't played the Daily")
LEARN = N_("A two-minute lesson, played on real boards")
LEARN_GAME = N_("Which game")
HELP = N_("The commands, and the rules in brief")
FORGET = N_("Erase your data")

SETTINGS = N_("Ninefold's settings for this server")
SHOW = N_("See this server's settings")
LANGUAGE = N_("Choose the language of my public messages")
LANGUAGE_LANGUAGE = N_("Which language")
AUTOMATIC_LANGUAGE = NP_("choice", "automatic (as in Discord)")
TIMEZONE = N_("Set when the Daily's day turns")
TIMEZONE_ZONE = N_("A city, country, zone or offset, like Berlin, India, CEST or UTC+2")
ANNOUNCE = N_("Post the Daily and yesterday's podium each day")
ANNOUNCE_CHANNEL = N_("Where (default: as it was, or here at first)")
ANNOUNCE_HOUR = N_("1 to 23, in this server's time zone (default: as it was, or 9 at first)")
ANNOUNCE_ROLE = N_("A role to ping (default: as it was, or none at first)")
ANNOUNCE_PING = N_("False stops pinging the role")
CHAMPION_ROLE = N_("Give a role to each week's Daily champion")
CHAMPION_ROLE_ROLE = N_("One with no moderation powers")
CHAMPION_ROLE_OFF = N_("Stop giving the champion's role, and take it back")
EXPORT = N_("Get the Daily's results as a spreadsheet")
EXPORT_SINCE = N_("The first date, like 2027-01-01 (default: the beginning)")
EXPORT_UNTIL = N_("The last date, like 2027-01-31 (default: today)")
REMOVE = N_("Take someone who has left off all of this server's boards")
ANNOUNCE_OFF = N_("Stop the daily announcement")
THREADS = N_("Choose whether each game gets its own thread")
THREADS_ENABLED = N_("False plays new games in the channel itself")
PRIVATE_PRACTICE = N_("Choose whether games against the computer are always private")
PRIVATE_PRACTICE_ENABLED = N_("True shows each new one only to its player")
AUDIT = N_("List a date's Daily attempts, and flag identical ones")
AUDIT_DATE = N_("Like 2026-03-01, or today or yesterday (default: today)")
DISQUALIFY = N_("Take a player off this server's Daily boards, and out of its tournaments")
DISQUALIFY_DATE = N_(
    "Like 2026-03-01, or today or yesterday (default: every date, past and future)"
)
REINSTATE = N_("Put a disqualified or removed player back, scores and all")
REINSTATE_WHO = N_("Who. Leave this out to list those who are out")
WHO = N_("Who")
