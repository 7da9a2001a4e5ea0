"""Lists the buttons of lessons and of /help."""

from bot.chat.taps import Tap


class LessonTap(Tap):
    family: str
    number: int


class ShowStep(LessonTap, action="lesson"): ...


class SelectInLesson(LessonTap, action="lesson-select"):
    square: str


class MoveInLesson(LessonTap, action="lesson-move"):
    move: str


class ChooseLesson(Tap, action="lessons"): ...


class ShowPrivacy(Tap, action="privacy"): ...
