"""Lists what each step of a lesson has to say."""

from dataclasses import dataclass

from bot.language import Phrase


@dataclass(frozen=True, slots=True)
class StepWording:
    title: Phrase
    explanation: Phrase
    task: Phrase
    moral: Phrase
    """This is said after a right answer."""
