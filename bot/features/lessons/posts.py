"""Makes the steps of /learn, and /help's message."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from discord import ButtonStyle

from bot.chat import permissions
from bot.chat.board.pads import pad_for
from bot.chat.board.pads.pad import PadTaps
from bot.chat.buttons import back_to_game
from bot.chat.post import Button, Post, Sketch
from bot.chat.taps import ShowRules
from bot.chat.words import labels
from bot.features.lessons import taps, wording
from bot.features.lessons.model import LESSONS, Step
from bot.features.lobby import posts as lobby
from bot.features.practice.taps import NewGame
from bot.features.practice.wording import PLAY_EASY
from bot.language.families import family_name, guide_to
from bot.language.markup import lines, sentences
from bot.pictures import Badge, Banner, Tone, draw_board
from bot.rules import FAMILIES, Move, Square
from bot.rules.levels import Level


def choice() -> Post:
    buttons = [
        Button(family_name(family), taps.ShowStep(family, 0), ButtonStyle.primary)
        for family in LESSONS
    ]
    return Post(wording.choice_of_lessons(), rows=[buttons])


def button() -> Button:
    return Button(labels.LEARN(), taps.ChooseLesson(), ButtonStyle.primary)


@dataclass(frozen=True)
class StepPosts:
    family: str
    number: int
    game_id: str | None = None
    """The lesson was opened from this game, and leads back to it."""
    is_in_words: bool = False

    @property
    def _step(self) -> Step[Any]:
        return LESSONS[self.family][self.number]

    def question(self, selected: Square | None = None, mistake: Move | None = None) -> Sketch:
        step, here = self._step, (self.family, self.number)
        restart = taps.ShowStep(*here)
        pad_taps = PadTaps(
            partial(taps.MoveInLesson, *here), partial(taps.SelectInLesson, *here), restart
        )
        pad = pad_for(step.position, pad_taps, selected, is_in_words=self.is_in_words)
        others = [Button(labels.BACK(), restart)] if pad.has_back and selected else []
        others += self._way_back(ButtonStyle.secondary)
        text, banner = (
            lines(wording.heading(step), wording.question(step)),
            Banner(wording.task(step)),
        )
        if mistake:
            text = lines(text, wording.wrong(step, mistake))
            banner = Banner(sentences(wording.NOT_QUITE(), banner.text), Tone.WRONG)
        marked = {Badge.PLAYED: mistake} if mistake else None
        picture = partial(
            draw_board, step.position, selected=selected, banner=banner, marked=marked
        )
        return Sketch(text, picture, [*pad.rows, others])

    def answered(self, played: str) -> Sketch:
        step, following = self._step, self.number + 1
        move = step.position.parse(played)
        if step.judge(move):
            return self.question(mistake=move)
        if following < len(LESSONS[self.family]):
            onward = taps.ShowStep(self.family, following)
            buttons = [Button(wording.NEXT_STEP(), onward, ButtonStyle.success)]
            buttons += self._way_back(ButtonStyle.secondary)
        else:
            first_game = NewGame(step.position.variant, Level.EASY)
            buttons = self._way_back(ButtonStyle.success)
            buttons.append(Button(PLAY_EASY(), first_game, ButtonStyle.success))
        banner = Banner(wording.RIGHT(), Tone.RIGHT)
        picture = partial(draw_board, step.position.play(move), banner=banner)
        return Sketch(lines(wording.heading(step), wording.right(step, move)), picture, [buttons])

    def _way_back(self, style: ButtonStyle) -> list[Button]:
        return [back_to_game(self.game_id, style)] if self.game_id else []


def overview(application_id: int, privacy_url: str | None, terms_url: str | None) -> Post:
    buttons = [Button(guide_to(family).rules_label(), ShowRules(family)) for family in FAMILIES]
    if not privacy_url:
        buttons.append(Button(wording.PRIVACY(), taps.ShowPrivacy()))
    links = permissions.invite_link(application_id), permissions.account_link(application_id)
    text = lines(wording.overview(*links), wording.policies(privacy_url, terms_url))
    return Post(text, rows=[[lobby.button(), button()], buttons])
