"""In every language, a picture's words have all their glyphs, stay inside it and do not collide."""

from collections import defaultdict
from datetime import date, timedelta
from itertools import combinations

import pytest

from bot.chat.board import results
from bot.lab.catalogues import files
from bot.language import day_name, every_language, short_weekday, speaking
from bot.language.families import wording
from bot.language.families.ultimate.boards import board_name
from bot.pictures import Banner, charts, draw_board
from bot.pictures.families import artist
from bot.pictures.moment import Badge, legend
from bot.pictures.quantum.graph import graph_scene
from bot.pictures.style import HEADING_Y, WIDTH, Heading
from bot.rules import FAMILIES, Side, history, read_record
from render import Align, Scene, Text, lettering, text_width
from tests import games
from tests.pictures.looking import star

POSITIONS = [
    *history(read_record(games.ULTIMATE_DEAD_DRAW)),
    read_record(games.ULTIMATE_X_WINS),
    *history(read_record(games.QUANTUM_LAST_SQUARE)),
    *[*history(read_record(games.QUANTUM_EARLY_DRAW))][-2:],
    *[*history(read_record(f"{games.QUANTUM_BOTH_LINES_CYCLE} a1"))][-2:],
    read_record(games.QUANTUM_CYCLE),
    star(8, closed=True),
]
DAYS = [date(2026, 1, 1) + timedelta(days) for days in range(0, 365, 30)]


@pytest.fixture(params=every_language())
def spoken(request):
    with speaking(request.param):
        yield request.param


def headed_scenes():
    """Each should have a note beside its title."""
    for position in POSITIONS:
        yield artist(position).board(None)
        if position.moves:
            heading = Heading(position.movers[-1], *wording(position).replay_caption(64))
            yield Scene(WIDTH, 70, tuple(heading.shapes()))
    quantum = read_record("quantum3")
    yield artist(quantum).board(quantum.open_squares[0])
    yield from (graph_scene(star(4, closed=closed)) for closed in (True, False))
    for exact in (True, False):
        yield charts.advantage_scene([0] * 82, range(82), [], exact)


def other_scenes():
    for family in FAMILIES:
        yield charts.scores_scene(family, [(DAYS[10] + timedelta(n), 131) for n in range(14)])
    for position in (POSITIONS[3], star(8)):
        moves = position.legal_moves
        yield Scene(WIDTH, 70, tuple(legend(position, moves[0], moves[-1])))
    for caption in results._CAPTIONS.values():
        yield Scene(WIDTH, 70, tuple(Heading(None, caption(side=Side.O)).shapes()))
    cycle = read_record(games.QUANTUM_CYCLE)
    yield artist(cycle).moment(dict(zip(Badge, cycle.legal_moves, strict=True)))
    yield graph_scene(read_record("quantum3"))
    yield graph_scene(star(8))


def span(text):
    width = text_width(text.text, text.size, text.language)
    left = text.x - width * text.align.value
    return left, left + width


def test_words_stay_inside_and_apart(spoken):
    for scene in (*headed_scenes(), *other_scenes()):
        written = [shape for shape in scene.shapes if isinstance(shape, Text)]
        worded = [text for text in written if text.language]
        assert all(
            text.isascii() or text[0] in "XO"
            for text in (t.text for t in written if not t.language)
        )
        for text in worded:
            assert 0 < span(text)[0] < span(text)[1] < WIDTH, text
        for one, other in combinations(written, 2):
            if abs(one.y - other.y) < 10 and (one.language or other.language):
                assert span(one)[1] <= span(other)[0] or span(other)[1] <= span(one)[0], (
                    one,
                    other,
                )


def test_no_headings_note_is_dropped_for_want_of_room(spoken):
    for scene in headed_scenes():
        heading = [s for s in scene.shapes if isinstance(s, Text) and abs(s.y - HEADING_Y) < 5]
        assert heading[-1].align is Align.RIGHT, heading


def lacking(text, language):
    def drawn(letter):
        return lettering.line(letter, 22, language).tobytes()

    blanks = {drawn("\u0e01"), drawn("\uabff")}  # Neither font has these.
    return {letter for letter in set(text) if drawn(letter) in blanks}


@pytest.mark.parametrize("language", every_language()[1:])
def test_every_glyph_is_there(language):
    drawable = [
        "".join(message.string)
        for message in files.read(files.FOLDER / f"{language}.po")
        if message.context in ("picture", "banner", "board", "dates")
        or message.id in ("Daily", "Quantum Daily")
    ]
    with speaking(language):
        drawable += [day_name(day, "MMMd") + short_weekday(day) for day in DAYS]
    assert lacking("".join(drawable), language) == set()


@pytest.mark.parametrize("language", every_language()[1:])
def test_every_banner_fits_in_letters_that_can_be_read(language):
    with speaking(language):
        fields = defaultdict(lambda: "X₁", board=max(map(board_name, range(9)), key=len))
        for message in files.read(files.FOLDER / f"{language}.po"):
            if message.context == "banner":
                text = message.string if isinstance(message.string, str) else message.string[-1]
                (inset,) = Banner(text.format_map(fields)).shapes(Side.X)
                for line in (each for each in inset.scene.shapes if isinstance(each, Text)):
                    assert line.size >= 22, text
                    assert span(line)[1] < WIDTH, text


def test_a_missing_glyph_is_noticed():
    assert (lacking("手한ก", "ja"), lacking("手한", "ko")) == ({"한", "ก"}, {"手"})


def test_a_picture_is_not_reused_in_another_language():
    pictures = set()
    for language in ("ja", "zh_CN", "ru", "ja"):
        with speaking(language):
            pictures.add(draw_board(POSITIONS[1]).data)
    assert len(pictures) == 3
