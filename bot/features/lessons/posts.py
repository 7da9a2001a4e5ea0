"""Makes the steps of /learn, and /help's message."""

from functools import partial

from discord import ButtonStyle

from bot.chat import permissions
from bot.chat.board.pads import pad_for
from bot.chat.board.pads.pad import PadTaps
from bot.chat.post import Button, Post, Sketch
from bot.chat.taps import ShowRules
from bot.chat.words import labels
from bot.features.lessons import taps, wording
from bot.features.lessons.model import LESSONS
from bot.features.practice.taps import NewGame
from bot.language.families import family_name, guide_to
from bot.language.markup import lines
from bot.pictures import draw_board
from bot.rules import FAMILIES, Square
from bot.rules.levels import Level


def choice() -> Post:
    buttons = [
        Button(family_name(family), taps.ShowStep(family, 0), ButtonStyle.primary)
        for family in LESSONS
    ]
    return Post(wording.choice_of_lessons(), rows=[buttons])


def question(
    family: str, number: int, selected: Square | None = None, correction: str = ""
) -> Sketch:
    step, restart = LESSONS[family][number], taps.ShowStep(family, number)
    pad_taps = PadTaps(
        partial(taps.MoveInLesson, family, number),
        partial(taps.SelectInLesson, family, number),
        restart,
    )
    pad = pad_for(step.position, pad_taps, selected)
    rows = [*pad.rows, [Button(labels.BACK(), restart)]] if pad.needs_back else pad.rows
    text = lines(wording.heading(step), wording.task(step), correction)
    return Sketch(text, partial(draw_board, step.position, selected=selected), rows)


def answered(family: str, number: int, played: str) -> Sketch:
    step = LESSONS[family][number]
    move = step.position.parse(played)
    if step.judge(move):
        return question(family, number, correction=wording.wrong(step, move))
    onward = Button(wording.NEXT_STEP(), taps.ShowStep(family, number + 1), ButtonStyle.success)
    if number + 1 == len(LESSONS[family]):
        first_game = NewGame(step.position.variant, Level.EASY)
        onward = Button(wording.PLAY_EASY(), first_game, ButtonStyle.success)
    text = lines(wording.heading(step), wording.right(step))
    return Sketch(text, partial(draw_board, step.position.play(move)), [[onward]])


def overview(application_id: int, privacy_url: str | None, terms_url: str | None) -> Post:
    buttons = [Button(guide_to(family).rules_label(), ShowRules(family)) for family in FAMILIES]
    if not privacy_url:
        buttons.append(Button(wording.PRIVACY(), taps.ShowPrivacy()))
    links = permissions.invite_link(application_id), permissions.account_link(application_id)
    text = lines(wording.overview(*links), wording.policies(privacy_url, terms_url))
    return Post(text, rows=[buttons])
