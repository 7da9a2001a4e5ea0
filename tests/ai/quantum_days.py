"""Each level plays the Quantum Daily. Run this module for 200 days; master takes six minutes."""

import json
import sys
from datetime import date, timedelta
from itertools import pairwise
from statistics import mean

from bot import ai
from bot.rules import Side
from bot.rules.daily import DAILY_RULES
from bot.rules.levels import LADDERS, Level
from bot.rules.ultimate import DRAW_POINTS

_FIRST_DAY = date(2027, 1, 1)


def played(level, day):
    position = ai.daily_opening(_FIRST_DAY + timedelta(day), "quantum")
    while position.turn:
        if position.turn is Side.X:
            position = position.play(ai.choose(position, level, day).move)
        else:
            position = position.play(ai.daily_reply(position, day, ai.daily_version("quantum")))
    return position


def figures(level, days):
    scores = [DAILY_RULES["quantum"].points(played(level, day), Side.X) for day in range(days)]
    return {"mean": mean(scores), "drawn": scores.count(DRAW_POINTS), "lost": scores.count(0)}


def shows_skill(by_level, days):
    means = (each["mean"] for each in by_level.values())
    return all(a < b for a, b in pairwise(means)) and by_level[Level.HARD]["drawn"] < days / 2


if __name__ == "__main__":
    measured = {level: figures(level, 200) for level in LADDERS["quantum"]}
    print(json.dumps(measured))
    sys.exit(not shows_skill(measured, 200))
