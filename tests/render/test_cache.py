from PIL import Image

from render.cache import cached


def counting_cache(megabytes):
    made = []

    @cached(megabytes)
    def square(side):
        made.append(side)
        return Image.new("L", (side, side))

    return square, made


def test_an_image_is_made_once():
    square, made = counting_cache(1)
    assert square(10) is square(10)
    assert made == [10]


def test_the_oldest_image_makes_room_for_a_new_one():
    square, made = counting_cache(1)
    for side in (600, 601, 602, 601, 602, 600):
        square(side)
    assert made == [600, 601, 602, 600]


def test_an_image_over_the_budget_is_returned_but_not_kept():
    square, made = counting_cache(0.1)
    assert square(400).size == square(400).size == (400, 400)
    assert made == [400, 400]


def test_a_colour_image_weighs_four_bytes_a_pixel():
    square = cached(1)(lambda mode: Image.new(mode, (600, 600)))
    assert square("P") is square("P")
    assert square("RGB") is not square("RGB")
