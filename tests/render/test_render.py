from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageSequence

from render import (
    Align,
    Area,
    Box,
    Colour,
    Cross,
    Cutout,
    Hatch,
    Inset,
    Scene,
    Stroke,
    Text,
    text_width,
    to_gif,
    to_png,
)
from render.palette import PALETTE, TRANSPARENT, indexed


def rgb(*shapes):
    return np.asarray(Image.open(BytesIO(to_png(Scene(100, 80, shapes)))).convert("RGB"))


def inked(*shapes):
    return (rgb(*shapes) != Colour.NIGHT.rgb).any(axis=2)


def test_a_png_has_the_scenes_size_and_its_notes():
    image = Image.open(BytesIO(to_png(Scene(30, 20, ()), {"record": "ultimate e5"})))
    assert (image.format, image.size, image.text) == ("PNG", (30, 20), {"record": "ultimate e5"})


def test_a_box_covers_exactly_its_pixels():
    expected = np.zeros((80, 100), bool)
    expected[30:50, 20:60] = True
    assert (inked(Box(40, 40, 40, 20, Colour.GOLD)) == expected).all()


def test_a_ring_is_hollow_and_its_edge_is_smoothed():
    picture = rgb(Box(50, 40, 60, 60, Colour.BLUE, radius=30, outline=8))
    assert tuple(picture[40, 50]) == Colour.NIGHT.rgb
    assert tuple(picture[40, 24]) == Colour.BLUE.rgb
    assert len(np.unique(picture.reshape(-1, 3), axis=0)) > 8


def test_a_soft_edge_holds_as_much_ink_as_the_shape_covers():
    green = rgb(Box(50, 40, 60, 60, Colour.WHITE, radius=30, outline=3))[:, :, 1].astype(float)
    night = Colour.NIGHT.rgb[1]
    area = ((green - night) / (255 - night)).sum()
    assert area == pytest.approx(np.pi * (30**2 - 27**2), rel=0.02)


def test_a_cross_is_symmetrical():
    covered = inked(Cross(50, 40, 40, 8, Colour.BLUE))[20:60, 30:70]
    assert covered[20, 20]
    assert not covered[20, 2]
    assert (covered == np.rot90(covered)).all()


def test_a_stroke_is_solid_through_its_joints_and_no_wider_than_asked():
    picture = rgb(Stroke(((10, 40), (33, 40), (33, 40), (90, 40)), 6, Colour.WHITE))
    assert (picture[38:43, 10:90] == 255).all()
    assert (picture[:37] == Colour.NIGHT.rgb).all()
    assert (picture[43:] == Colour.NIGHT.rgb).all()


def test_an_area_is_filled():
    covered = inked(Area(((0, 0), (99, 0), (0, 79)), Colour.GOLD))
    assert covered.mean() == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize(
    ("align", "left"), [(Align.LEFT, 0), (Align.CENTRE, 0.5), (Align.RIGHT, 1)]
)
def test_text_is_aligned_on_its_point(align, left):
    columns = np.flatnonzero(inked(Text(50, 40, "X₃ a", 20, Colour.WHITE, align)).any(axis=0))
    width = text_width("X₃ a", 20)
    assert columns[0] == pytest.approx(50 - left * width, abs=2)
    assert columns[-1] == pytest.approx(50 + (1 - left) * width, abs=3)


def test_shapes_are_clipped_at_the_edge_and_never_wrap():
    covered = inked(
        Box(0, 0, 20, 20, Colour.GOLD),
        Inset(-50, 500, Scene(10, 10, (), Colour.GOLD)),
        Stroke(((90, 40), (300, 40)), 4, Colour.GOLD),
    )
    assert covered[:10, :10].all()
    assert covered[40, 99]
    assert not covered[10:, :80].any()


def test_an_inset_matches_the_same_shapes_painted_in_place():
    tile = Scene(40, 40, (Cross(20, 20, 30, 6, Colour.BLUE),))
    assert (rgb(Inset(50, 40, tile)) == rgb(Cross(50, 40, 30, 6, Colour.BLUE))).all()


def test_shapes_and_insets_are_painted_back_to_front():
    picture = rgb(
        Box(50, 40, 60, 60, Colour.GOLD),
        Inset(50, 40, Scene(40, 40, (), Colour.BLUE)),
        Box(50, 40, 20, 20, Colour.PINK),
    )
    seen = [tuple(picture[40, x]) for x in (25, 35, 50)]
    assert seen == [Colour.GOLD.rgb, Colour.BLUE.rgb, Colour.PINK.rgb]


@pytest.mark.parametrize("colour", Colour)
def test_every_named_colour_comes_out_exactly(colour):
    assert (rgb(Box(50, 40, 100, 80, colour)) == colour.rgb).all()


def test_a_trip_through_rgb_leaves_every_shade_as_it_looked():
    shades = Image.frombytes("RGB", (len(PALETTE) // 3, 1), PALETTE)
    after = np.asarray(indexed(shades).convert("RGB"), int)
    assert abs(after - np.asarray(shades)).max() <= 3
    assert shades.width <= TRANSPARENT


def test_a_tall_stroke_has_no_seams():
    points = tuple((20 + y / 4, y) for y in range(-20, 340, 8))
    png = to_png(Scene(120, 300, (Stroke(points, 6, Colour.WHITE),)))
    green = np.asarray(Image.open(BytesIO(png)).convert("RGB"), float)[:, :, 1]
    night = Colour.NIGHT.rgb[1]
    widths = ((green - night) / (255 - night)).sum(axis=1)
    assert widths == pytest.approx(6.1, abs=0.4)


def test_a_hatch_covers_half_of_its_box_and_nothing_else():
    picture = rgb(Hatch(50, 40, 66, 44, Colour.WHITE))
    assert (picture[18:62, 17:83, 0] > 135).mean() == pytest.approx(0.5, abs=0.04)
    assert (picture[:18] == Colour.NIGHT.rgb).all()


@pytest.mark.parametrize("shape", [Text(50, 40, "", 20, Colour.GOLD), Box(9, 9, 0, 0, Colour.GOLD)])
def test_an_empty_shape_paints_nothing(shape):
    assert not inked(shape).any()


def test_threads_that_share_cold_caches_write_the_same_bytes():
    def draw(number):
        size = 11 + number // 4
        tile = Scene(40, 40, (Cross(20, 20, size, 3, Colour.BLUE),))
        return to_png(Scene(100, 80, (Inset(30, 40, tile), Text(70, 40, "O₄", size, Colour.GOLD))))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, range(80))) == list(map(draw, range(80)))


def test_a_gif_loops_and_every_frame_decodes_to_its_scene():
    shapes = [Cross(x, 40, 30, 6, Colour.BLUE) for x in (20, 70, 20, 45)]
    frames = [(Scene(100, 80, (shape,)), 100 * n) for n, shape in enumerate(shapes, 1)]
    gif = Image.open(BytesIO(to_gif(frames, "a comment")))
    assert (gif.info["loop"], gif.info["comment"]) == (0, b"a comment")
    for frame, shape, (_, shown) in zip(ImageSequence.Iterator(gif), shapes, frames, strict=True):
        assert frame.info["duration"] == shown
        assert (np.asarray(frame.convert("RGB")) == rgb(shape)).all()


def test_a_repeated_frame_is_shown_for_both_its_times():
    still, other = Scene(20, 20, ()), Scene(20, 20, (), Colour.GOLD)
    gif = Image.open(BytesIO(to_gif([(still, 100), (still, 200), (other, 400)])))
    assert [frame.info["duration"] for frame in ImageSequence.Iterator(gif)] == [300, 400]


def test_a_gif_of_one_frame_keeps_its_comment_and_pixels():
    shape = Cross(50, 40, 30, 6, Colour.BLUE)
    gif = Image.open(BytesIO(to_gif([(Scene(100, 80, (shape,)), 100)], "ultimate")))
    assert (gif.info["comment"], gif.info["duration"]) == (b"ultimate", 100)
    assert (np.asarray(gif.convert("RGB")) == rgb(shape)).all()


def test_a_gif_needs_a_frame():
    with pytest.raises(ValueError, match="at least one frame"):
        to_gif([])


def test_a_cutout_is_an_inset_without_its_ground():
    disc = Box(20, 20, 40, 40, Colour.BLUE, radius=20)
    tile = Scene(40, 40, (disc, Text(20, 20, "X₃", 20, Colour.NIGHT)), Colour.PANEL)
    beneath = Box(50, 40, 100, 80, Colour.GOLD)
    cut, whole = rgb(beneath, Cutout(50, 40, tile)), rgb(beneath, Inset(50, 40, tile))
    assert (cut[28:52, 38:62] == whole[28:52, 38:62]).all()
    assert (tuple(cut[20, 30]), tuple(whole[20, 30])) == (Colour.GOLD.rgb, Colour.PANEL.rgb)
