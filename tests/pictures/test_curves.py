import numpy as np
import pytest

from bot.pictures.quantum.curves import curve
from render import Colour, Scene
from render.paint import paint


def painted(points, thickness):
    dots = curve(np.array(points, np.complex64), thickness, Colour.WHITE, Colour.NIGHT)
    return np.asarray(paint(Scene(100, 80, dots, Colour.NIGHT)).convert("RGB"))


@pytest.mark.parametrize("degrees", range(0, 180, 13))
@pytest.mark.parametrize("thickness", [2.25, 5, 14])
def test_a_curve_holds_as_much_ink_as_a_stroke_at_any_slant(degrees, thickness):
    points = 50.3 + 40.1j + np.linspace(-30, 30, 7) * np.exp(1j * np.radians(degrees))
    night = Colour.NIGHT.rgb[1]
    area = ((painted(points, thickness)[:, :, 1].astype(float) - night) / (255 - night)).sum()
    assert area / 61 == pytest.approx(thickness, abs=0.6)


def test_a_curve_has_no_holes_in_a_bend():
    picture = painted(50 + 40j + 25 * np.exp(1j * np.linspace(0, 2 * np.pi, 24)), 9)
    rows, columns = np.indices((80, 100)) + 0.5
    is_inside = (abs(np.hypot(columns - 50, rows - 40) - 25) < 3) & (columns < 65)
    assert (picture[is_inside] == 255).all()
