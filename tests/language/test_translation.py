"""A made-up language, in which every word that was translated is in capitals."""

import datetime
import re

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from bot import language
from bot.features.lessons import wording as lessons_wording
from bot.features.lessons.model import LESSONS
from bot.lab.catalogues.files import messages
from bot.lab.engine import answer
from bot.language import charts as chart_words
from bot.language import families
from bot.language.moves import explain
from bot.pictures import charts
from bot.pictures.families import artist
from bot.pictures.moment import Badge, legend
from bot.pictures.quantum.graph import graph_scene
from bot.rules import FAMILIES, Side, history, read_record
from render import Cross, Scene
from tests import games
from tests.language.test_moves import REFUSALS, refusal
from tests.pictures.looking import star, texts

RECORDS = [
    games.ULTIMATE_X_WINS,
    games.ULTIMATE_DEAD_DRAW,
    games.QUANTUM_LAST_SQUARE,
    games.QUANTUM_EARLY_DRAW,
    f"{games.QUANTUM_BOTH_LINES_CYCLE} a1",
    star(8, closed=True).record,
]
REORDERED = {"{side} to move": "NOW {side} MOVES"}


def shouted(message):
    capitals = re.sub(r"\{\w+\}", lambda placeholder: placeholder[0].lower(), message.upper())
    return REORDERED.get(message, capitals)


@pytest.fixture(scope="module")
def catalogues(tmp_path_factory):
    catalogue = Catalog("eo")
    for message in filter(lambda message: message.id, messages()):
        english = message.id
        translation = tuple(map(shouted, english)) if message.pluralizable else shouted(english)
        catalogue.add(english, translation, context=message.context)
    folder = tmp_path_factory.mktemp("catalogues")
    with (folder / "eo.po").open("wb") as file:
        write_po(file, catalogue)
    return folder


@pytest.fixture(autouse=True)
def shouting(catalogues, monkeypatch):
    monkeypatch.setattr(language, "CATALOGUES", catalogues)
    with language.speaking("eo"):
        yield


def english_in(*said):
    """Babel's own "and" and "or" are not shouted, and nor are coordinates."""
    text = re.sub(r"\b[a-z][0-9]", "", " ".join(said))
    return set(re.findall("[a-z]{2,}", text.replace("aŭ", ""))) - {"kaj"}


def written_on(*scenes):
    return [text.text for scene in scenes for text in texts(scene)]


@pytest.mark.parametrize("record", RECORDS, ids=range(len(RECORDS)))
def test_everything_said_of_a_position_is_translated(record):
    for position in history(read_record(record)):
        words = families.wording(position)
        with language.speaking(language.ENGLISH):
            assert english_in(words.in_words())
        assert not english_in(
            words.title(),
            words.in_words(),
            words.alt_text(),
            words.last_deed(lambda side: None),
            words.step_heading(99),
            words.won("ANN", Side.X, 125),
            *(words.score(Side.X, points) for points in (0, 50, 125)),
        )
        for move in position.legal_moves[:1]:
            assert not english_in(
                words.instruction(),
                words.instruction(move.squares[0]),
                words.alt_text(move.squares[0]),
                words.review_move(move, "ANN"),
            )


@pytest.mark.parametrize("record", RECORDS[:-1], ids=range(len(RECORDS) - 1))
def test_everything_written_on_a_board_is_translated(record):
    for position in history(read_record(record)):
        scenes = [artist(position).board(None)]
        if moves := position.legal_moves:
            scenes.append(artist(position).moment(dict(zip(Badge, moves, strict=False))))
            scenes.append(Scene(0, 0, tuple(legend(position, moves[0], moves[-1]))))
        assert not english_in(*written_on(*scenes))


def test_the_graph_and_the_advantage_chart_are_translated():
    chart = [0, 1, -1], [0, 1, 2], [1, 2], True
    scenes = graph_scene(star(4, closed=True)), charts.advantage_scene(*chart)
    assert not english_in(*written_on(*scenes), chart_words.advantage_alt_text(*chart))


def test_a_chart_of_scores_has_the_languages_own_dates():
    days = [(datetime.date(2026, 5, 4), None)]
    assert {"DAILY SCORES", "lu"} <= set(written_on(charts.scores_scene("ultimate", days)))
    assert "maj" in chart_words.scores_alt_text("ultimate", days).lower()


def test_a_heading_puts_the_mark_where_the_translation_does():
    before, mark, after, _note = artist(read_record("ultimate")).board(None).shapes[-4:]
    assert (before.text, type(*mark.scene.shapes), after.text) == ("NOW", Cross, "MOVES")
    assert before.x < mark.x < after.x


@pytest.mark.parametrize("family", FAMILIES)
def test_rules_and_lessons_are_translated(family):
    guide = families.guide_to(family)
    guides = guide.name, guide.rules, guide.pitch, guide.teaser
    assert not english_in(*(tell() for tell in guides))
    for step in LESSONS[family]:
        assert not english_in(lessons_wording.heading(step), lessons_wording.task(step))
        for move in step.position.legal_moves:
            tell = lessons_wording.wrong if step.judge(move) else lessons_wording.right
            assert not english_in(tell(step, move))


def test_refusals_are_translated_except_by_the_engine():
    explanations = (explain(refusal(record, typed)) for record, typed, _ in REFUSALS)
    assert english_in(*explanations) == {"ultimate", "quantum"}  # As records write them.
    message = answer(b'{"record": "ultimate e5", "play": "a1"}')["message"]
    assert message == "a1 is outside the lit board. Play in d4–f6."
