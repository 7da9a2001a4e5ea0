"""The Daily must be the same for everyone, for ever. A pinned figure here is never updated."""

from datetime import date, timedelta
from hashlib import sha256

import pytest

from bot.ai import MEDIUM_VERSION, Level, choose, daily_opening, daily_reply
from bot.ai.dice import Dice
from bot.ai.ultimate import master
from bot.rules import FAMILIES, Quantum, Ultimate, read_record
from tests.ai import quantum_days
from tests.ai.positions import unfinished
from tests.games import ULTIMATE_X_WINS


def digest(words):
    return sha256(" ".join(map(str, words)).encode()).hexdigest()[:16]


def against_itself(seed, opening=None):
    position = opening or Ultimate.start()
    while position.outcome is None:
        position = position.play(daily_reply(position, seed, 1))
    return position


def test_the_dice_are_pinned():
    dice = Dice(7, "ultimate e5")
    assert [dice.below(1000) for _ in range(4)] == [705, 922, 248, 138]


def test_version_1_of_medium_is_pinned():
    assert against_itself(2027).record.startswith("ultimate e5 d6 b9 e7 e1 f2 g5 a5 c5 h6")
    seeds = [*range(-20, 60), 2**64, 2**255 + 19]
    assert digest(against_itself(seed).record for seed in seeds) == "2214cd9eb636e30a"


def test_the_medium_level_is_the_newest_version():
    for position in unfinished("ultimate", 2):
        assert choose(position, Level.MEDIUM, 3).move == daily_reply(position, 3, MEDIUM_VERSION)


def test_an_unknown_version_or_a_finished_game_is_refused():
    with pytest.raises(ValueError, match=f"no version {MEDIUM_VERSION + 1} of medium"):
        daily_reply(Ultimate.start(), 0, MEDIUM_VERSION + 1)
    with pytest.raises(ValueError, match="no version 2 of medium for quantum4"):
        daily_reply(Quantum.start(4), 0, 2)
    with pytest.raises(ValueError, match="The game is over"):
        daily_reply(read_record(ULTIMATE_X_WINS), 0, 1)


def openings(days, family="ultimate"):
    return [daily_opening(date(2027, 1, 1) + timedelta(day), family) for day in range(days)]


def test_the_openings_are_pinned():
    assert daily_opening(date(2027, 1, 1)).record == "ultimate f6 i8 h5 d6"
    assert digest(opening.record for opening in openings(4096)) == "2de226c005271f36"


def test_no_opening_repeats_for_eleven_years():
    every = openings(4096)
    assert {len(opening.moves) for opening in every} == {4}
    assert len({opening.marks for opening in every}) == len(every)


def test_x_does_not_start_worse_off():
    for opening in openings(512)[::16]:
        assert master.think(opening, Dice(1, ""), None, iterations=5000).value > 0, opening.record


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("day", [date.min, date.max])
def test_every_date_has_an_opening(day, family):
    assert daily_opening(day, family).turn == "X"


def test_quantums_openings_are_pinned_and_last_three_years():
    every = openings(1152, "quantum")
    assert len({frozenset(opening.placed) for opening in every}) == len(every) > 3 * 366
    assert digest(opening.record for opening in every) == "8c9ddc331f671c36"


def test_version_1_of_quantums_opponent_is_pinned():
    seeds = [*range(-5, 20), 2**64]
    games = map(against_itself, seeds, openings(len(seeds), "quantum"))
    assert digest(game.record for game in games) == "c0b6c60a0aba07be"


def test_skill_shows_in_the_quantum_daily():
    levels = Level.EASY, Level.MEDIUM, Level.HARD
    assert quantum_days.shows_skill({each: quantum_days.figures(each, 60) for each in levels}, 60)
