import datetime

import numpy as np
import pytest
from PIL import ImageSequence

from bot.pictures import draw, draw_advantage, draw_board, draw_moment, draw_replay, draw_scores
from bot.pictures.quantum.board import full_grid
from bot.pictures.quantum.collapse import preview_grids
from bot.pictures.ultimate import centre_of
from bot.rules import IllegalError, Square, read_move, read_record
from render import Colour
from tests import games
from tests.pictures.looking import opened, pixels, share, tangle

at = Square.parse


def frames_of(picture):
    return [
        (np.asarray(frame.convert("RGB")), frame.info["duration"])
        for frame in ImageSequence.Iterator(opened(picture))
    ]


@pytest.mark.parametrize("record", [games.ULTIMATE_X_WINS, games.QUANTUM_LAST_SQUARE, "ultimate"])
def test_a_replay_loops_through_every_position_and_rests_on_the_last(record):
    position = read_record(record)
    replay = draw_replay(position)
    *earlier, (last, pause) = frames_of(replay)
    assert len(earlier) == len(position.moves)
    assert all(pause >= 2 * duration for _, duration in earlier)
    assert (last[60:] == pixels(draw_board(position))[60:]).all()
    assert opened(replay).info["loop"] == 0
    assert opened(replay).info["comment"] == record.encode()
    assert replay.filename == "replay.gif"


@pytest.mark.parametrize("record", ["ultimate e5 d4", "quantum3 a1-b2 b2-c3", games.QUANTUM_CYCLE])
def test_a_replay_of_a_game_that_stopped_early_rests_on_its_ending(record):
    position = read_record(record)
    replay = draw_replay(position, ending="X resigned")
    *earlier, (last, _) = frames_of(replay)
    assert len(earlier) == len(position.moves) + 1
    assert (last == pixels(draw_board(position, ending="X resigned"))).all()
    assert "X resigned." in replay.alt


def test_a_replay_of_the_largest_grid_fits_with_every_frame():
    position = tangle(8, closed=True)
    replay = draw_replay(position.play(position.legal_moves[0]))
    assert len(replay.data) <= 2_000_000
    assert opened(replay).n_frames == 66
    assert len(replay.alt) <= 1024


def test_a_replay_that_would_be_too_large_skips_positions_but_not_the_last(monkeypatch):
    position = read_record(games.QUANTUM_LAST_SQUARE)
    whole = draw_replay(position)
    monkeypatch.setattr(draw, "LARGEST_REPLAY", len(whole.data) - 1)
    thinned = draw_replay(position)
    assert len(thinned.data) < len(whole.data)
    assert (frames_of(thinned)[-1][0] == frames_of(whole)[-1][0]).all()


def test_a_moment_marks_both_squares_with_different_shapes():
    picture = draw_moment(read_record("ultimate e5"), at("d4"), at("f6"))
    rgb = pixels(picture)
    assert share(rgb, Colour.PINK, centre_of(at("d4")), 50) > 0.5
    assert share(rgb, Colour.GREEN, centre_of(at("f6")), 50) > 0.5
    signs = []
    for square in ("d4", "f6"):
        x, y = map(int, centre_of(at(square)))
        signs.append((rgb[y - 18 : y + 18, x - 18 : x + 18] == Colour.NIGHT.rgb).all(axis=2))
    assert (signs[0] != signs[1]).mean() > 0.1
    assert picture.alt.startswith("O played d4 here, and f6 was better.")
    assert opened(picture).text == {"record": "ultimate e5"}


def test_a_moment_marks_two_pairs_that_share_a_square():
    position = read_record("quantum3")
    rgb = pixels(draw_moment(position, read_move("a1-c1"), read_move("a1-c3")))
    grid = full_grid(position)
    for colour, squares in ((Colour.PINK, {"a1", "c1"}), (Colour.GREEN, {"a1", "c3"})):
        shares = {
            s: share(rgb, colour, grid.centre_of(s), grid.side) for s in position.open_squares
        }
        assert {str(square) for square in shares if shares[square] > 0.04} == squares


def test_a_moment_frames_the_two_collapses():
    position = read_record(games.QUANTUM_CYCLE)
    rgb = pixels(draw_moment(position, at("b2"), at("a1")))
    for square, colour in (("b2", Colour.PINK), ("a1", Colour.GREEN)):
        grid = preview_grids(position)[at(square)]
        assert share(rgb, colour, grid.centre_of(at("b2")), grid.span + 18) > 0.03


def test_a_moment_refuses_an_illegal_move():
    with pytest.raises(IllegalError):
        draw_moment(read_record("ultimate e5"), at("d4"), at("a1"))


def test_the_advantage_chart_puts_x_above_and_o_below():
    picture = draw_advantage([1, 1, 0, -1, -1], [2, 3], exact=True)
    rgb = pixels(picture)
    (x_rows, x_columns), (o_rows, o_columns) = (
        np.nonzero((rgb[:, 76:] == colour.rgb).all(axis=2))
        for colour in (Colour.BLUE_GHOST, Colour.ORANGE_GHOST)
    )
    assert x_rows.max() < o_rows.min()
    assert x_columns.max() < o_columns.min()
    assert picture.alt == (
        "A chart of who stood better, with perfect play: X winning from the start, then a draw "
        "from move 2, then O winning from move 3. Decided at moves 2 and 3."
    )


def test_the_numbers_of_neighbouring_moments_do_not_cover_each_other():
    def gold_in_badges(moments):
        return share(pixels(draw_advantage([0.0] * 82, moments, exact=False))[76:120], Colour.GOLD)

    assert gold_in_badges([79, 80, 81]) == pytest.approx(gold_in_badges([10, 40, 70]), rel=0.05)


@pytest.mark.parametrize("values", [[0.0], [0.9, -0.9] * 48])
def test_the_shortest_and_the_wildest_games_chart(values):
    picture = draw_advantage(values, [], exact=False)
    assert share(pixels(picture)[100:], Colour.WHITE) > 0.005
    assert "estimate" in picture.alt
    assert len(picture.alt) <= 1024


def test_charts_refuse_what_they_cannot_show():
    with pytest.raises(ValueError, match="every moment"):
        draw_advantage([0, 1], [2], exact=True)
    with pytest.raises(ValueError, match="one day"):
        draw_scores("ultimate", [])


def fortnight(*scores):
    first = datetime.date(2026, 2, 27)
    padded = [*scores, *[None] * (14 - len(scores))]
    return [(first + datetime.timedelta(day), score) for day, score in enumerate(padded)]


def test_bars_are_as_tall_as_their_scores_and_a_loss_is_not_a_day_off():
    picture = draw_scores("ultimate", fortnight(131, 100, 50, 0, None))
    rgb = pixels(picture)
    bars = (Colour.GOLD, Colour.BLUE, Colour.MUTED, Colour.ORANGE, Colour.ORANGE)
    best, win, draw, loss, day_off = (
        (rgb[80:400, 42 + 49 * day] == colour.rgb).all(axis=1).sum()
        for day, colour in enumerate(bars)
    )
    assert (best / win, draw / win) == pytest.approx((1.31, 0.5), abs=0.03)
    assert loss > day_off == 0
    assert "28 Feb: 100; 1 Mar: 50; 2 Mar: 0; 3 Mar: not played" in picture.alt


def test_a_fortnight_without_a_game_charts():
    assert draw_scores("ultimate", fortnight()).alt.count("not played") == 14


def test_a_collapse_takes_no_move_number_in_the_chart():
    picture = draw_advantage([0, 0, 0, 0, 1], [4], exact=True, numbers=[0, 1, 2, 2, 3])
    assert picture.alt.endswith("X winning from move 3. Decided at move 3.")
