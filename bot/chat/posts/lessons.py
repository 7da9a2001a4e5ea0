"""The steps of /learn."""

from functools import partial

from discord import ButtonStyle

from bot.chat import taps
from bot.chat.post import Button, Post
from bot.chat.posts.families import pad_for
from bot.chat.posts.families.pad import PadTaps
from bot.model.lessons import LESSONS
from bot.model.levels import Level
from bot.pictures import draw_board
from bot.rules import Square
from bot.text import guide, labels, lessons
from bot.text.families import family_name
from bot.text.markup import lines


def choice() -> Post:
    buttons = [
        Button(family_name(family), taps.ShowStep(family, 0), ButtonStyle.primary)
        for family in LESSONS
    ]
    return Post(guide.choice_of_lessons(), rows=[buttons])


def question(
    family: str, number: int, selected: Square | None = None, correction: str = ""
) -> Post:
    step, restart = LESSONS[family][number], taps.ShowStep(family, number)
    pad_taps = PadTaps(
        partial(taps.MoveInLesson, family, number),
        partial(taps.SelectInLesson, family, number),
        restart,
    )
    pad = pad_for(step.position, pad_taps, selected)
    rows = [*pad.rows, [Button(labels.BACK(), restart)]] if pad.needs_back else pad.rows
    text = lines(lessons.heading(step), lessons.task(step), correction)
    return Post(text, draw_board(step.position, selected=selected), rows)


def answered(family: str, number: int, played: str) -> Post:
    step = LESSONS[family][number]
    move = step.position.parse(played)
    if step.judge(move):
        return question(family, number, correction=lessons.wrong(step, move))
    onward = Button(labels.NEXT_STEP(), taps.ShowStep(family, number + 1), ButtonStyle.success)
    if number + 1 == len(LESSONS[family]):
        first_game = taps.NewGame(step.position.variant, Level.EASY)
        onward = Button(labels.PLAY_EASY(), first_game, ButtonStyle.success)
    text = lines(lessons.heading(step), lessons.right(step))
    return Post(text, draw_board(step.position.play(move)), [[onward]])
