"""The analysis board."""

import pytest

from bot import ai
from bot.pictures import Figures
from bot.rules import read_move, read_record
from tests import games
from tests.features.study.test_study import finished_match
from tests.simulated.world import answer, controls, labels, private, tap_id

pytestmark = pytest.mark.usefixtures("hasty_engine", "searches")


@pytest.fixture
def searches(monkeypatch):
    """The thinking time that each was given. It takes far less."""
    given, real = [], ai.value_moves

    def hasty(position, selected, ms):
        given.append(ms)
        return real(position, selected, ms=2)

    monkeypatch.setattr(ai, "value_moves", hasty)
    return given


class Board:
    def __init__(self, world, message):
        self.world, self._message = world, message

    @classmethod
    async def open(cls, world, **options):
        return cls(world, answer(await world.alice.slash(world.channel, "analysis", **options)))

    @property
    def message(self):
        return self.world.reread(self._message)

    @property
    def record(self):
        return self.world.position(self.message).record

    async def tap(self, *names):
        for name in names:
            result = await self.world.choose(self.world.alice, self.message, name)
        return result

    async def play(self, moves):
        for move in moves.split():
            await self.world.tap_move(self.world.alice, self.message, read_move(move))


async def test_one_person_moves_both_sides_tries_a_variation_and_comes_back(world):
    board = await Board.open(world)
    assert board.message.flags.ephemeral
    await board.play("e5 d4 a2")
    assert board.record == "ultimate e5 d4 a2"
    await board.tap("Previous", "Previous")
    await board.play("f4 g1")
    assert "a variation" in board.message.content
    await world.restart(days=30)
    await board.tap("Main line")
    assert board.record == "ultimate e5"
    assert "Main line" not in labels(board.message)
    await board.tap("Next", "Next")
    assert board.record == "ultimate e5 d4 a2"
    assert await world.sql("SELECT 1 FROM games") == []


async def test_a_step_is_one_request_and_a_double_tap_plays_once(world, searches):
    board = await Board.open(world, record="ultimate e5")
    message, before = board.message, len(world.env.http_requests)
    await board.tap("d4")
    assert len(world.env.http_requests) == before + 1
    await world.force_tap(world.alice, message, tap_id(message, "d4"))
    assert board.record == "ultimate e5 d4"
    await board.tap("Previous", "Think longer", "Next", "Previous")
    assert searches == [200, 200, 1200]


@pytest.mark.parametrize("name", games.GAME_NAMES)
async def test_any_move_of_a_whole_game_is_one_pick_away(world, name):
    played = max((games.random_game(name, seed) for seed in range(9)), key=len)
    board = await Board.open(world, record=played[-1].record)
    for number in (1, len(played) // 2, len(played) - 2):
        await board.tap("Moves")
        menus = [each for each in controls(board.message) if hasattr(each, "options")]
        choices = [(menu, option) for menu in menus for option in menu.options]
        assert len(choices) == len(played) - 1
        menu, option = choices[number - 1]
        await world.alice.select(board.message, [option.value], custom_id=menu.custom_id)
        assert board.record == played[number].record
        assert "Best line" in board.message.content


async def test_values_are_on_the_picture_and_can_be_hidden(world, searches, monkeypatch):
    drawn, shapes = [], Figures.shapes
    monkeypatch.setattr(
        Figures, "shapes", lambda own, *rest: drawn.append(own) or shapes(own, *rest)
    )
    before, _, winning = games.ULTIMATE_X_WINS.rpartition(" ")
    board = await Board.open(world, record=before)
    assert drawn[-1].by_square.keys() == set(read_record(before).legal_moves)
    assert drawn[-1].by_square[read_move(winning)] == "+"
    assert f"Best line: {winning}\n" in board.message.content
    await board.tap("Hide values", "Previous")
    assert "Best" not in board.message.content + board.message.attachments[0].description
    assert (len(drawn), len(searches)) == (1, 1)

    board = await Board.open(world, size=5)
    assert 2 <= len(drawn[-1].by_square) <= 6
    await board.tap("c3")
    assert len(drawn[-1].by_square) == 24
    await board.tap("Previous", "a1", "b2")
    assert board.record == "quantum5 a1-b2"


async def test_both_collapses_are_valued_and_told_as_chains(world):
    board = await Board.open(world, record=games.QUANTUM_CYCLE)
    text = board.message.content
    assert "**a1**: O₆ takes a1, which pushes X₁ to b1, which pushes O₂ to b2, which" in text
    assert "X₃ to c3, which pushes O₄ to b3. X₃ also pushes X₅ to c2." in text
    assert "Best moves: a1 (+), b2 (−)." in text
    await board.tap("b2")
    assert "O₆ takes b2, which pushes O₂ to b1" in board.message.content


async def test_a_public_board_is_its_owners_alone_to_move(world):
    board = await Board.open(world, record="ultimate e5", public=True)
    assert world.posts(world.channel) == [board.message]
    assert "Only whoever opened" in private(await world.bob.click(board.message, label="d4"))
    await board.tap("d4", "Moves", "1. e5")
    assert (board.record, world.notified(world.alice)) == ("ultimate e5", 0)
    assert answer(await board.tap("Play from here")).flags.ephemeral


async def test_play_from_here_takes_any_level_and_either_side(world):
    board = await Board.open(world, record="quantum4 a1-b2")
    choice = answer(await board.tap("Moves", "Play from here"))
    as_x = controls(choice)[0]
    await world.alice.select(choice, [as_x.options[2].value], custom_id=as_x.custom_id)
    game = world.reread(choice)
    assert "alice (X) vs the hard computer (O)" in game.content
    assert len(world.position(game).moves) == 2


async def test_the_gate_stands_before_every_step(world, searches):
    moves = " ".join(games.ULTIMATE_X_WINS.split()[1:9])
    board = await Board.open(world, record=f"ultimate {moves}")
    await world.start_match(world.bob, world.carol)
    await world.play_match(world.thread, moves)
    await board.tap("Previous")
    assert "Best moves" in board.message.content
    for tap in ("Next", "Think longer"):
        await board.tap(tap)
        assert "too like a match" in board.message.content
        assert "Best" not in board.message.content + board.message.attachments[0].description
    assert searches == [200, 200]


@pytest.mark.parametrize("is_own", [True, False])
async def test_no_best_line_runs_through_a_match(world, is_own):
    await world.start_match(world.alice if is_own else world.carol, game="quantum")
    await world.play_match(world.thread, " ".join([*games.QUANTUM_CYCLE.split()[1:], "a1"]))
    board = await Board.open(world, record=games.QUANTUM_CYCLE)
    assert "Best line: a1 " not in board.message.content
    await board.play("a1 c1-a3")
    assert "Best" not in board.message.content


async def test_a_variation_outlasts_a_shared_move_and_late_taps_go_nowhere_else(world):
    board = await Board.open(world, record="ultimate e5 d4 a2 a4")
    await board.tap("Previous", "Previous")
    await board.play("b2 d5")
    choice = answer(await board.tap("Play from here"))
    await board.tap("Previous", "Previous", "Previous", "d4", "Next")
    assert board.record == "ultimate e5 d4 b2"
    before = board.message
    for _ in range(2):
        await world.force_tap(world.alice, before, tap_id(before, "Main line"))
    assert board.record == "ultimate e5 d4"
    assert "earlier position" in private(await world.choose(world.alice, choice, "easy"))


async def test_it_opens_from_any_page_of_a_review_and_from_a_finished_puzzle(world):
    await finished_match(world, f"{games.QUANTUM_CYCLE} b2")
    review = answer(await world.alice.slash(world.thread, "review"))
    for page, record in (("Chart", "quantum3"), ("Moment 3", games.QUANTUM_CYCLE)):
        if page in labels(world.reread(review)):
            await world.alice.click(world.reread(review), label=page)
        opened = answer(await world.alice.click(world.reread(review), label="Analyse"))
        assert (world.position(opened).record, "Next" in labels(opened)) == (record, True)

    puzzle = answer(await world.alice.slash(world.channel, "puzzle"))
    start = world.position(puzzle)
    copy = await Board.open(world, record=start.record)
    assert "too like the puzzle" in copy.message.content
    given_up = answer(
        await world.confirm(world.alice, await world.alice.click(puzzle, label="Give up"))
    )
    opened = answer(await world.alice.click(given_up, label="Analyse"))
    assert world.position(opened) == start
    assert "Best line" in opened.content


async def test_another_notation_is_named_and_old_boards_and_forgotten_ones_go(world, monkeypatch):
    world.given_names = "uttt ai ultimate quantum"
    monkeypatch.setattr("bot.features.analysis.model.KEPT", 1)
    first = await Board.open(world, record="https://uttt.ai/init?actions=x40o38")
    assert (first.record, "uttt.ai's notation" in first.message.content) == ("ultimate e5 f4", True)
    for text, told in (("44 45", "two games"), ("hello", "A record starts with")):
        assert told in private(await world.alice.slash(world.channel, "analysis", record=text))
    assert (await Board.open(world, record="Quantum 4x4")).record == "quantum4"
    assert (await Board.open(world, record="a1-b2", size=4)).record == "quantum4 a1-b2"
    assert "no longer have" in private(await first.tap("Previous"))
    await world.confirm(world.alice, await world.alice.slash(world.channel, "forget"))
    assert await world.sql("SELECT 1 FROM analyses") == []
