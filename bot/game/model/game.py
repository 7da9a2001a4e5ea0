"""Says what every game has, and how it changes. Each mode is a subclass."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import groupby
from typing import Any, ClassVar, Self

from bot.game.model import refusals
from bot.game.model.clock import Allowance, Clock
from bot.game.model.location import TOKEN_LIFE, Board
from bot.game.model.outages import Outages
from bot.game.model.refusals import OutOfDate, Refusal
from bot.game.model.seat import FORGOTTEN, Computer, Player, Seat, Stranger, Team, seated
from bot.game.model.urgency import Urgency
from bot.rules import Move, Position, Side
from bot.storage.database import Reading
from bot.storage.jobs import Lane

_CLOSING = timedelta(minutes=15)

Columns = Mapping[str, Callable[[Any], object]]


class Ending(StrEnum):
    PLAYED_OUT = "played-out"
    RESIGNED = "resigned"
    TIMED_OUT = "timed-out"
    AGREED = "agreed"
    ABORTED = "aborted"
    EXPIRED = "expired"
    SPOILED = "spoiled"
    """A puzzle's win can no longer be forced."""

    @property
    def has_result(self) -> bool:
        return self not in (Ending.ABORTED, Ending.EXPIRED)


@dataclass(frozen=True, kw_only=True)
class Game(ABC):
    mode: ClassVar[str]
    """This names it in the database."""
    columns: ClassVar[Columns] = {}
    """Each of a mode's own fields has a column of the same name, which this function reads."""
    counts_towards_limit: ClassVar[bool] = True
    """It is one of the few games that a member may have open at once."""
    pings_players: ClassVar[bool] = False
    """A player who has gone quiet is pinged for their turn, and at the end."""
    has_strangers: ClassVar[bool] = False
    """Each side has its own board, and must learn nothing of who the other is."""
    is_set_by_the_bot: ClassVar[bool] = False
    """The bot chose how it begins, so its opening is nobody's copy of another game."""
    is_whole_game: ClassVar[bool] = True
    """Whoever has played one to its end has met the rules."""
    archived_after: ClassVar[timedelta] = timedelta(hours=1)
    """Its thread is archived this long after it ends."""
    set_aside_after: ClassVar[timedelta] = timedelta.max
    """Left for this long, it is not assumed to be the game that a command is for."""

    id: str
    server_id: int
    """It counts in this server, and has its players' names from there. Outages go by its boards."""
    seats: tuple[Seat, Seat]
    """X's comes first."""
    position: Position
    boards: tuple[Board, ...]
    """Most games have one, which both sides share."""
    started_at: datetime
    changed_at: datetime
    is_private: bool = False
    """Only its player sees its board, which only their own interaction can show."""
    given_moves: int = 0
    """It starts with this many moves."""
    clock: Clock | None = None
    """There is none once it is over."""
    revision: int = 0
    turn_revision: int = 0
    """The turn last changed hands, or the game ended, at this revision."""
    ending: Ending | None = None
    winner: Side | None = None
    score: int | None = None
    next_game_id: str | None = None
    is_replay_posted: bool = False
    reading: Reading | None = field(default=None, compare=False)
    """This tells whether anything has been stored about the game since it was read. A changed
    copy has it too, so store one before you ask `games.latest` about it."""

    def __init_subclass__(cls) -> None:
        if "mode" in vars(cls):
            MODES[cls.mode] = cls

    @property
    @abstractmethod
    def allowance(self) -> Allowance: ...

    def with_fresh_clock(self, now: datetime) -> Self:
        """Return the game with all of this turn's time still to run, unless it is over."""
        if self.ending:
            return self
        banks = self.clock.banks if self.clock else None
        return self._timed_by(Clock.starting(self.allowance, now, banks))

    def _timed_by(self, clock: Clock) -> Self:
        """Return the game with that clock, less any last warning that nothing could deliver."""
        can_warn = self.pings_players and (
            not self.board.is_token_only or clock.next_due - clock.counted_to < TOKEN_LIFE
        )
        # A warning moves the board, which a player who is short of time cannot afford.
        can_warn &= not self.has_banks
        return replace(self, clock=clock if can_warn else replace(clock, warn_at=None))

    @property
    def turn(self) -> Side | None:
        return None if self.ending else self.position.turn

    @property
    def people(self) -> list[Player]:
        return [seat for seat in self.seats if isinstance(seat, Player) and seat.id != FORGOTTEN]

    @property
    def player_to_move(self) -> Player | None:
        return self.player(self.turn) if self.turn else None

    @property
    def computer_to_move(self) -> bool:
        return self.turn is not None and self.is_computer(self.turn)

    @property
    def stranger_to_move(self) -> bool:
        return isinstance(self.player_to_move, Stranger)

    @property
    def has_banks(self) -> bool:
        return self.allowance.increment is not None

    @property
    def is_open_to_all(self) -> bool:
        return Team() in self.seats

    @property
    def is_guarded(self) -> bool:
        """Tell whether the engine must give nobody its view of the present position."""
        return False

    @property
    def shows_countdown(self) -> bool:
        """Tell whether its board must be redrawn when an outage moves its deadline."""
        return self.pings_players

    @property
    def time_for_board(self) -> timedelta:
        """A board that takes longer to be shown starts its turn's clock again."""
        return timedelta(seconds=5)

    @property
    def longest_wait(self) -> timedelta:
        """Return how long to wait for a way to tell a player of their turn, before aborting."""
        return timedelta(days=7)

    @property
    def is_first_turn(self) -> bool:
        """Tell whether the side to move has yet to make a move."""
        return len(self.position.moves) <= self.given_moves + 1

    @property
    def turns_taken(self) -> int:
        """Count the turns that the side to move has had, apart from any that were given."""
        runs = groupby(self.position.movers[self.given_moves :])
        begun = [side for side, _ in runs]
        return begun[:-1].count(self.turn) if self.turn else 0

    @property
    def is_unplayed(self) -> bool:
        """Tell whether no member has made a move."""
        return all(map(self.is_computer, self.position.movers[self.given_moves :]))

    @property
    def was_abandoned(self) -> bool:
        """Tell whether it ended with no move and no result, and so should leave no trace."""
        return self.ending is not None and not self.ending.has_result and self.is_unplayed

    @property
    def is_turn_unshown(self) -> bool:
        """Tell whether the player to move is still to be shown that it is their turn."""
        return self.is_behind(self.board)

    @property
    def board(self) -> Board:
        """Return the board of the side to move, or any once the game is over."""
        return self.board_for(self.turn)

    def board_for(self, side: Side | None) -> Board:
        return next((board for board in self.boards if board.side is side), self.boards[0])

    def board_of(self, player_id: int, channel_id: int | None = None) -> Board:
        """Return a player's own board, or for a spectator the one in their channel."""
        watched = (each for each in self.boards if channel_id in (each.channel_id, each.home_id))
        side = self.side_of(player_id)
        return self.board_for(side) if side else next(watched, self.board)

    def seen_from(self, board: Board) -> Self:
        """Return it as it may be worded where that board is: with its own player known."""
        own = board.side and self.player(board.side)
        if not (board.side and own):
            return self
        opponent = self.seat(board.side.other)
        return replace(self, seats=seated(board.side, Player(own.id, own.name), opponent))

    def with_board(self, board: Board) -> Self:
        boards = tuple(board if each.side is board.side else each for each in self.boards)
        return replace(self, boards=boards)

    def key_of(self, board: Board) -> str:
        """Return the name under which a board's jobs wait, and its interaction token is held."""
        return f"{self.id} {board.side}" if board.side else self.id

    def is_behind(self, board: Board) -> bool:
        """Tell whether a board has yet to tell its players of this turn, or of the ending."""
        return self.pings_players and board.shown_revision < self.turn_revision

    def to_ping_on(self, board: Board) -> list[Player]:
        """Return whoever is to move there or, at the start and the end, all who play there."""
        mover, is_start = self.player_to_move, self.revision == 0 and self.is_behind(board)
        told = [mover] if mover and not is_start else self.people
        return [player for player in told if board.side in (None, self.side_of(player.id))]

    @property
    def would_abort(self) -> bool:
        """Tell whether giving up now would count for nothing."""
        return False

    @property
    def was_aided(self) -> bool:
        """Tell whether the engine helped, in which case the game goes on no record."""
        return False

    @property
    def needs_engine(self) -> bool:
        """Tell whether the move to come is a computer's, and good enough to be copied elsewhere."""
        return False

    @property
    def lane(self) -> Lane:
        """Return where the jobs of its clock wait."""
        if not self.pings_players:
            return Lane.EXPIRIES
        return Lane.LIVE if self.allowance.is_fast else Lane.BULK

    def urgency(self, now: datetime) -> Urgency:
        """A match comes first on a busy bot, and so does a game that is about to expire."""
        is_closing = self.clock is not None and self.clock.time_left(now) < _CLOSING
        return Urgency.CLOCK if self.pings_players or is_closing else Urgency.MOVE

    def after_outages(self, outages: Outages) -> Self:
        """Return it with the time that it is owed for outages since its clock was stored."""
        clock = self.clock
        if clock is None or not (spells := outages.spells(self.board.server_id, clock.counted_to)):
            return self
        return replace(
            self, clock=clock.after(spells, self.allowance, awaits_ping=self.pings_players)
        )

    def is_played_in(self, channel_id: int) -> bool:
        """Tell whether it is a public game of that channel, or of its own thread there."""
        chats = ((board.channel_id, board.home_id) for board in self.boards)
        return not self.is_private and any(channel_id in each for each in chats)

    def may_repost(self, player_id: int) -> bool:
        """Tell whether this member may have the board replaced by a new one."""
        return self.side_of(player_id) is not None and not self.ending

    def seat(self, side: Side) -> Seat:
        return self.seats[side is Side.O]

    def is_computer(self, side: Side) -> bool:
        return isinstance(self.seat(side), Computer)

    def player(self, side: Side) -> Player | None:
        """Return the member who plays that side, if one does."""
        seat = self.seat(side)
        return seat if isinstance(seat, Player) else None

    def side_of(self, player_id: int) -> Side | None:
        for side in Side:
            if (player := self.player(side)) and player.id == player_id:
                return side
        return None

    def is_turn_of(self, player_id: int) -> bool:
        return self.turn is not None and self.turn is self.side_of(player_id)

    def half_move_key(self, player_id: int) -> tuple[str, int]:
        """Return the name under which the first tap of this member's move is kept."""
        return self.key_of(self.board), self.revision

    def is_set_aside(self, now: datetime) -> bool:
        return now - self.changed_at >= self.set_aside_after

    def taken_up(self, now: datetime) -> Self:
        """Return a private game as its player comes back to it."""
        return self

    def require_player(self, player_id: int) -> Side:
        side = self.side_of(player_id)
        if side is None:
            raise Refusal(refusals.NOT_YOUR_GAME)
        return side

    def require_visible(self, player_id: int, channel_id: int) -> None:
        """Refuse anyone but its players and those who ask where it was played."""
        if not (self.side_of(player_id) or self.is_played_in(channel_id)):
            raise Refusal(refusals.PRIVATE_GAME if self.is_private else refusals.PLAYED_ELSEWHERE)

    def require_playing(self, player_id: int, revision: int | None = None) -> Side:
        """`revision` is that of the board that the player tapped."""
        side = self.require_player(player_id)
        if self.ending:
            raise OutOfDate(refusals.GAME_OVER)
        if revision not in (None, self.revision):
            raise OutOfDate(refusals.EARLIER_POSITION)
        return side

    def require_turn(self, player_id: int, revision: int | None = None) -> Side:
        side = self.require_playing(player_id, revision)
        if self.computer_to_move:
            raise OutOfDate(refusals.COMPUTER_THINKING)
        if self.turn is not side:
            raise Refusal(refusals.NOT_YOUR_TURN, own=side, other=side.other)
        return side

    def after_move(self, move: Move, now: datetime) -> Self:
        return self.at_position(self.position.play(move), now)

    def at_position(self, position: Position, now: datetime) -> Self:
        if position.outcome:
            played = replace(self, position=position)
            return played.ended(Ending.PLAYED_OUT, position.outcome.winner, now)
        changed = replace(self, position=position, revision=self.revision + 1, changed_at=now)
        if position.turn is self.turn:  # A collapse and the move after it are one turn.
            return changed
        assert self.clock
        passed = self.clock.passed(now, self.allowance)
        return replace(changed, turn_revision=changed.revision)._timed_by(passed)

    def ended(self, ending: Ending, winner: Side | None, now: datetime) -> Self:
        return replace(
            self,
            revision=self.revision + 1,
            turn_revision=self.revision + 1,
            changed_at=now,
            clock=None,
            ending=ending,
            winner=winner,
        )

    def aborted(self, now: datetime) -> Self:
        return self.ended(Ending.ABORTED, None, now)

    def forfeited(self, loser: Side, ending: Ending, now: datetime) -> Self:
        """Return the game as lost away from the board."""
        return self.aborted(now) if self.would_abort else self.ended(ending, loser.other, now)

    def out_of_time(self, now: datetime) -> Self:
        assert self.turn
        return self.forfeited(self.turn, Ending.TIMED_OUT, now)


MODES: dict[str, type[Game]] = {}
"""Every subclass of Game is listed here, under its name in the database."""


class UnreadableGameError(Exception):
    """A row no longer describes a legal game."""


def split_key(key: str) -> tuple[str, Side | None]:
    """Return the game's id and the board's side, from a name that `Game.key_of` gave."""
    game_id, _, side = key.partition(" ")
    return game_id, Side(side) if side else None
