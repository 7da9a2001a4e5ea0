"""Why something was not done. `text/refusals.py` has a sentence for each reason."""

from enum import Enum, auto


class Why(Enum):
    NO_SUCH_GAME = auto()
    NOT_YOUR_GAME = auto()
    GAME_OVER = auto()
    EARLIER_POSITION = auto()
    COMPUTER_THINKING = auto()
    NOT_YOUR_TURN = auto()
    GAME_CHANGED = auto()
    OUT_OF_TIME = auto()
    YOUR_GAMES_FULL = auto()
    THEIR_GAMES_FULL = auto()
    GAME_BEGUN = auto()
    NEXT_GAME_BEGUN = auto()
    WRONG_MODE = auto()

    DRAW_TOO_EARLY = auto()
    DRAW_ALREADY_OFFERED = auto()

    OWN_CHALLENGE = auto()
    CHALLENGED_SELF = auto()
    CHALLENGE_FOR_ANOTHER = auto()
    CHALLENGE_ACCEPTED = auto()
    CHALLENGE_DECLINED = auto()
    CHALLENGE_WITHDRAWN = auto()
    CHALLENGE_EXPIRED = auto()
    NOT_THE_CHALLENGER = auto()
    TOO_MANY_PENDING = auto()
    TOO_MANY_IN_AN_HOUR = auto()
    TOO_MANY_UNANSWERED = auto()
    OPEN_CHALLENGE_HERE = auto()
    ALREADY_CHALLENGED = auto()
    DECLINED_LATELY = auto()
    REMATCH_BEGUN = auto()
    OPPONENT_FORGOTTEN = auto()

    ATTEMPT_SPENT = auto()
    NOTHING_TO_SHARE = auto()
    ALREADY_SHARED = auto()
    NOT_ENTERED_HERE = auto()

    PUZZLE_OPEN = auto()

    NO_HELP_IN_THIS_MODE = auto()
    NOTHING_TO_UNDO = auto()
    STILL_PLAYING = auto()
    NO_MOVES = auto()
    SECRET_FOR_NOW = auto()
    SECRET_UNTIL = auto()
    PRIVATE_GAME = auto()
    PLAYED_ELSEWHERE = auto()
    HELPS_WITH_MATCH = auto()
    HELPS_WITH_DAILY = auto()
    HELPS_WITH_PUZZLE = auto()
    COMPUTER_MUST_WAIT = auto()
    STUDIES_FULL = auto()
    STILL_STUDYING = auto()

    NO_TOURNAMENT = auto()
    TOURNAMENT_UNDER_WAY = auto()
    TOURNAMENT_OVER = auto()
    TOURNAMENT_FULL = auto()
    OUT_OF_COMPETITIONS = auto()
    NOT_AN_ENTRANT = auto()

    UNREADABLE_DATE = auto()
    AMBIGUOUS_DATE = auto()
    NOT_ONE_DAY = auto()
    DATE_TO_COME = auto()
    BOARD_HAS_NO_DATES = auto()
    DATES_REVERSED = auto()
    EXPORT_TOO_LARGE = auto()
    NOT_ON_THE_BOARDS = auto()
    NOT_DISQUALIFIED = auto()
    SEVERAL_ZONES = auto()
    BAD_OFFSET = auto()
    CITY_ELSEWHERE = auto()
    UNKNOWN_ZONE = auto()


class Refusal(Exception):
    """Nothing was changed."""

    def __init__(self, why: Why, **facts: object) -> None:
        super().__init__(why, facts)
        self.why, self.facts = why, facts


class OutOfDate(Refusal):
    """The person acted on a message that no longer shows things as they are."""
