"""The board message: whose turn it is, what was just played, and what to do now."""

from dataclasses import dataclass, replace
from itertools import groupby, islice
from operator import itemgetter

from discord import ButtonStyle

from bot.chat.post import Button, Menu, Post, Row, tap
from bot.chat.posts import families, results, words
from bot.chat.posts.pad import Taps
from bot.model.game import Game, Kind
from bot.pictures import deeds, draw_board
from bot.play import changes, daily
from bot.play.services import Services
from bot.rules import Move, Pair, Quantum, Side, Square
from bot.store import games, ratings


@dataclass(frozen=True, slots=True)
class Draft:
    """What is shown on one revision of a board without being part of the game."""

    revision: int
    selected: Square | None = None
    hint: Move | None = None
    note: str = ""
    keeps_picture: bool = False
    """Between a move's two taps, a new picture would only keep the player waiting."""


def game_tap(action: str, game: Game, *arguments: object) -> str:
    return tap(action, game.id, game.revision, *arguments)


async def board(services: Services, game: Game, server_id: int, draft: Draft | None = None) -> Post:
    """`server_id` is where it will be seen, which for a Daily decides the rank."""
    if draft is None or draft.revision != game.revision:
        draft = Draft(game.revision)
    if game.ending:
        aftermath = await _aftermath(services, game, server_id)
        return await services.workers.quick(lambda: _finished(game, aftermath, draft))
    is_new = False
    if _is_first_board(game):
        player = game.player(game.turn or Side.X) or game.people[0]
        is_new = not await games.has_played_another(services.db.reader, player.id, game)
    if draft.keeps_picture:
        return _playing(game, draft, is_new=is_new)
    return await services.workers.quick(lambda: _playing(game, draft, is_new=is_new))


def retired_text(game: Game, revision: int) -> str:
    """What is left on an earlier board of a match, in which each revision is a move."""
    return _recent_moves(game, turns=1, moves=revision) or results.heading(game)


async def _aftermath(services: Services, game: Game, server_id: int) -> str:
    if game.kind is Kind.DAILY:
        return results.daily_report(await daily.report(services, game, server_id))
    if game.rated:
        return results.rating_changes(game, await ratings.changes_in(services.db.reader, game.id))
    return words.small(
        "A hint or an undo was used, so it counts towards no record." * game.assisted
    )


def _finished(game: Game, aftermath: str, draft: Draft) -> Post:
    text = words.lines(
        results.heading(game),
        _recent_moves(game, turns=2 if _computer_moved_last(game) else 1),
        results.verdict(game),
        results.score(game),
        aftermath,
        words.small(draft.note),
    )
    label, action = {
        Kind.COMPUTER: ("Play again", "again"),
        Kind.MATCH: ("Rematch", "rematch"),
        Kind.DAILY: ("Share", "share"),
    }[game.kind]
    buttons = [Button(label, game_tap(action, game), ButtonStyle.success, bool(game.next_game_id))]
    if game.position.moves:
        buttons.append(Button("Review", game_tap("review", game)))
        buttons.append(Button("Replay", game_tap("replay", game)))
    return Post(text, draw_board(game.position, ending=results.caption(game)), [buttons])


def _playing(game: Game, draft: Draft, *, is_new: bool) -> Post:
    position = game.position
    taps = Taps(
        play=lambda move: game_tap("move", game, move),
        select=lambda square: game_tap("select", game, square),
        back=game_tap("back", game),
    )
    pad = families.pad(position, taps, draft.selected)
    rows = [*_with_hint(pad.rows, taps, draft.hint), _other_buttons(game, pad.back)]
    turns = 1 if game.kind is Kind.MATCH else 2
    text = words.lines(
        results.heading(game),
        _recent_moves(game, turns),
        "The computer is thinking…" if game.computer_to_move else _turn(game, pad.instruction),
        draft.hint and f"Hint: try **{draft.hint}**.",
        _clock(game),
        _draw_offer(game),
        words.small(_how_to_move(game, is_new=is_new)) if _is_first_board(game) else None,
        words.small(draft.note),
    )
    if game.computer_to_move:
        rows[:-1] = map(_disabled, rows[:-1])
    if draft.keeps_picture:
        return Post(text, None, rows, keeps_picture=True)
    return Post(text, draw_board(position, selected=draft.selected), rows)


def _computer_moved_last(game: Game) -> bool:
    """Its reply arrives with the player's move, which no earlier board may have told."""
    return any(game.player(side) is None for side, _ in islice(deeds(game.position), 1))


def _is_first_board(game: Game) -> bool:
    """Each side gets one."""
    given = daily.OPENING_MOVES if game.kind is Kind.DAILY else 0
    return len(game.position.moves) <= given + 1


def _recent_moves(game: Game, turns: int, moves: int | None = None) -> str:
    """The last `turns` of the game, or of its first `moves`."""
    played = game.position.moves[:moves]
    given = daily.OPENING_MOVES if game.kind is Kind.DAILY else 0
    if given and len(played) == given:
        opening = ", ".join(map(str, played))
        return f"Everyone starts from {opening}, and gets the same replies to the same moves."
    earlier = islice(deeds(game.position), len(game.position.moves) - len(played), None)
    sentences = [
        f"{words.subject(game, side)} {deed}."
        for side, turn in islice(groupby(earlier, key=itemgetter(0)), turns)
        for _, deed in turn
    ]
    return " ".join(reversed(sentences))


def _turn(game: Game, instruction: str) -> str:
    assert game.turn
    player = game.player(game.turn)
    assert player
    if game.kind is Kind.DAILY:
        return f"**Your turn.** {instruction}"
    who = words.mention(player) if game.kind is Kind.MATCH else words.name(player)
    return f"**Your turn, {who} ({game.turn}).** {instruction}"


def _clock(game: Game) -> str | None:
    if game.deadline is None or game.kind is Kind.COMPUTER:
        return None
    if game.kind is Kind.DAILY:
        return words.small(f"Your attempt closes {words.countdown(game.deadline)}.")
    return f"Time runs out {words.countdown(game.deadline)}."


def _draw_offer(game: Game) -> str | None:
    side = game.draw_offered_by
    if side is None:
        return None
    offering, answering = words.subject(game, side), words.subject(game, side.other)
    return f"**{offering} offers a draw.** {answering} can accept it, or decline by moving."


def _how_to_move(game: Game, *, is_new: bool) -> str:
    moves = game.position.legal_moves
    example = str(moves[len(moves) // 2]).replace("-", " ")
    advice = f"Use the buttons, or type `/move at:{example}`. I can't read chat."
    return f"{advice} New to this game? `/learn` takes two minutes." if is_new else advice


def _other_buttons(game: Game, back: Button | None) -> list[Button]:
    position, is_first = game.position, _is_first_board(game)
    buttons = [back] if back else []
    if game.kind is Kind.COMPUTER:
        waiting = game.computer_to_move
        buttons.append(Button("Hint", game_tap("hint", game), disabled=waiting))
        if not is_first:
            buttons.append(Button("Undo", game_tap("undo", game), disabled=waiting))
    if game.kind is Kind.MATCH and changes.both_have_moved(game):
        if game.draw_offered_by:
            buttons.append(Button("Accept draw", game_tap("agree", game), ButtonStyle.success))
        else:
            buttons.append(Button("Offer draw", game_tap("draw", game)))
    if isinstance(position, Quantum) and position.quantum_marks:
        buttons.append(Button("Graph", game_tap("graph", game)))
    if is_first:
        buttons.append(Button("Rules", tap("rules", game.family)))
    return [*buttons, Button("Resign", game_tap("resign", game))]


def _with_hint(rows: list[Row], taps: Taps, hint: Move | None) -> list[Row]:
    if hint is None:
        return rows
    wanted = {taps.play(hint), *(map(taps.select, hint) if isinstance(hint, Pair) else ())}
    return [
        row
        if isinstance(row, Menu)
        else [replace(b, style=ButtonStyle.success) if b.tap in wanted else b for b in row]
        for row in rows
    ]


def _disabled(row: Row) -> Row:
    if isinstance(row, Menu):
        return replace(row, disabled=True)
    return [replace(button, disabled=True) for button in row]
