"""The words of /learn's steps. Each game keeps its own, in `families/`."""

from typing import Any

from bot.model.lessons import LESSONS, Step
from bot.rules import Move
from bot.text.families import family_name, wording
from bot.text.families.base import StepWording
from bot.text.language import _


def heading(step: Step[Any]) -> str:
    """### Ultimate, 1 of 5: Sending"""
    family = step.position.family
    steps = LESSONS[family]
    # Translators: a lesson's heading, like "Ultimate, 1 of 5: Sending".
    return _("### {game}, {number} of {total}: {title}").format(
        game=family_name(family),
        number=steps.index(step) + 1,
        total=len(steps),
        title=_wording_of(step).title(),
    )


def task(step: Step[Any]) -> str:
    return _wording_of(step).task()


def wrong(step: Step[Any], move: Move) -> str:
    """Return a line on a move in which `step.judge` finds a mistake, to go under the task."""
    # Translators: {explanation} is whole sentences.
    return _("> **Not quite.** {explanation}").format(
        explanation=wording(step.position).correct(step, move)
    )


def right(step: Step[Any]) -> str:
    # Translators: {explanation} is whole sentences.
    return _("**Yes!** {explanation}").format(explanation=_wording_of(step).moral())


def _wording_of(step: Step[Any]) -> StepWording:
    return wording(step.position).lesson[step.topic]
