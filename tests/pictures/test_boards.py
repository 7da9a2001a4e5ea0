from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.pictures import draw_board
from bot.pictures.quantum.board import full_grid, quantum_scene
from bot.pictures.quantum.collapse import collapse_scene, preview_grids
from bot.pictures.ultimate import centre_of
from bot.rules import Square, read_record
from bot.rules.quantum import SIZES
from bot.rules.ultimate import SQUARES
from render import Colour
from tests import games
from tests.pictures.looking import first_position, opened, pixels, share, star, tangle, texts

at = Square.parse


def boards_showing(picture, colour, least=0.3):
    rgb = pixels(picture)
    centres = [centre_of(squares[4]) for squares in SQUARES]
    return {board for board in range(9) if share(rgb, colour, centres[board], 220) > least}


@pytest.mark.parametrize("name", games.GAME_NAMES)
def test_every_position_of_a_game_is_its_own_small_png_with_its_record(name):
    positions = games.random_game(name, seed=1)
    seen = set()
    for position in positions:
        picture = draw_board(position)
        image = opened(picture)
        assert (image.format, picture.filename) == ("PNG", "board.png")
        assert image.text == {"record": position.record}
        assert 720 == image.width <= image.height <= 1200
        assert len(picture.data) <= (60_000 if name == "ultimate" else 100_000)
        assert 0 < len(picture.alt) <= 1024
        seen.add(hash(image.tobytes()))
    assert len(seen) == len(positions)


def test_threads_draw_the_same_bytes_as_one_does():
    positions = [p for name in ("ultimate", "quantum4") for p in games.random_game(name, 2)[:16]]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(draw_board, positions * 2))
    assert together == [draw_board(position) for position in positions] * 2


def test_only_the_lit_boards_are_paper():
    assert boards_showing(draw_board(read_record("ultimate f4")), Colour.PAPER) == {2}
    free = first_position("ultimate", lambda p: p.moves and p.free_move and not p.outcome)
    assert boards_showing(draw_board(free), Colour.PAPER) == set(free.lit_boards)


def test_a_picked_board_is_paper_and_the_other_open_boards_keep_a_frame():
    free = first_position("ultimate", lambda p: p.moves and 2 < len(p.lit_boards) < 9)
    picked = free.lit_boards[1]
    picture = draw_board(free, selected=SQUARES[picked][0])
    assert boards_showing(picture, Colour.PAPER) == {picked}
    assert boards_showing(picture, Colour.GOLD, least=0.02) == set(free.lit_boards)
    assert "board is picked" in picture.alt


@pytest.mark.parametrize(
    ("record", "square"),
    [
        ("ultimate e5", Square(0, 0)),
        ("ultimate", Square(40, -1)),
        ("quantum3 a1-b1 a1-b1 a1", Square(0, 0)),
        (games.QUANTUM_CYCLE, Square(0, 0)),
    ],
)
def test_a_selection_that_begins_no_move_is_ignored(record, square):
    position = read_record(record)
    assert draw_board(position, selected=square) == draw_board(position)


def test_the_last_move_is_a_solid_tile_inside_the_lit_board_and_outside_it():
    inside = pixels(draw_board(read_record("ultimate e5")))
    assert share(inside, Colour.BLUE_DEEP, centre_of(at("e5")), 60) > 0.6
    outside = pixels(draw_board(read_record("ultimate e5 d4 a2")))
    assert share(outside, Colour.BLUE, centre_of(at("a2")), 60) > 0.6
    assert share(outside, Colour.BLUE, centre_of(at("e5")), 60) < 0.3


def test_taken_and_drawn_boards_differ():
    position = first_position("ultimate", lambda p: p.closed & ~sum(p.taken) and not p.outcome)
    picture = draw_board(position)
    owned = {side: {b for b in range(9) if position.owner_of(b) == side} for side in "XO"}
    closed = {board for board in range(9) if position.is_closed(board)}
    assert boards_showing(picture, Colour.BLUE_SHADE) == owned["X"]
    assert boards_showing(picture, Colour.ORANGE_SHADE) == owned["O"]
    assert boards_showing(picture, Colour.DUSK, 0.2) == closed - owned["X"] - owned["O"]


def test_the_winning_boards_are_filled_and_joined():
    picture = draw_board(read_record(games.ULTIMATE_X_WINS))
    assert boards_showing(picture, Colour.BLUE) == {0, 4, 8}
    (x1, y1), (x2, y2) = centre_of(at("c3")), centre_of(at("d4"))
    assert share(pixels(picture), Colour.WHITE, ((x1 + x2) / 2, (y1 + y2) / 2), 8) == 1


@pytest.mark.parametrize("record", ["ultimate e5", "quantum3 a1-b2", games.QUANTUM_CYCLE])
def test_a_game_that_stopped_early_invites_no_move(record):
    picture = draw_board(read_record(record), ending="O resigned")
    assert picture.alt.startswith("O resigned. ")
    assert " to move" not in picture.alt
    assert " to choose" not in picture.alt
    assert share(pixels(picture), Colour.PAPER) < 0.001
    assert opened(picture).height == 780


def test_a_first_square_is_paper_and_holds_the_coming_mark():
    position = read_record("quantum3 a1-b2")
    rgb, grid = pixels(draw_board(position, selected=at("c3"))), full_grid(position)
    assert share(rgb, Colour.PAPER, grid.centre_of(at("c3")), grid.side) > 0.6
    assert [text.text for text in texts(quantum_scene(position, at("c3")))].count("O₂") == 1


def test_a_collapse_shows_which_choice_wins():
    position = read_record(games.QUANTUM_CYCLE)
    rgb, previews = pixels(draw_board(position)), preview_grids(position)
    for choice, wins in ((at("a1"), False), (at("b2"), True)):
        grid = previews[choice]
        column = [
            share(rgb, Colour.ORANGE, grid.centre_of(Square(row, 1)), grid.side) for row in range(3)
        ]
        assert (min(column) > 0.4) == wins
    captions = {text.text for text in texts(collapse_scene(position))}
    assert {"O₆ in a1", "play goes on", "O₆ in b2", "O wins"} <= captions


def test_with_two_lines_both_deciding_numbers_are_ringed():
    position = read_record(f"{games.QUANTUM_BOTH_LINES_CYCLE} b2")
    rgb, grid = pixels(draw_board(position)), full_grid(position)

    def corner(square):
        return [along + 72 for along in grid.centre_of(at(square))]

    assert share(rgb, Colour.GOLD, corner("a3"), 60) > 0.4
    assert share(rgb, Colour.WHITE, corner("c3"), 60) > 0.4
    assert share(rgb, Colour.WHITE, corner("c2"), 60) < 0.2
    assert any("5 came before 6" in text.text for text in texts(quantum_scene(position)))


@pytest.mark.parametrize("size", SIZES)
def test_a_square_with_every_mark_in_it_shows_or_counts_them_all_legibly(size):
    position = star(size, closed=True)
    labels = list(texts(quantum_scene(position)))
    hidden = sum(int(label.text) for label in labels if label.text.startswith("+"))
    marks = [label for label in labels if label.text.isdigit() or label.text[0] in "XO"]
    # Each mark appears twice, and the row numbers are digits too.
    assert len(marks) - size + hidden == 2 * size**2
    assert min(label.size for label in labels) >= 20


@pytest.mark.parametrize("size", [3, 5, 8])
def test_a_cycle_through_every_square_stays_within_the_limits(size):
    picture = draw_board(tangle(size, closed=True))
    assert len(picture.data) <= 100_000
    assert len(picture.alt) <= 1024
    assert not picture.alt.endswith("…")
