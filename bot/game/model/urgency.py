"""Says whose work comes first when the bot is busy, and how much work it takes on."""

from enum import Enum


class Urgency(Enum):
    CLOCK = 1000, 0.0
    """A player could lose on time."""
    MOVE = 120, 0.5
    OTHER = 80, 1.5
    """These are new games, reviews, replays and everything else."""

    def __init__(self, longest_queue: int, patience: float) -> None:
        self.longest_queue = longest_queue
        """It is refused while this many pieces of work are waiting. Each takes milliseconds."""
        self.patience = patience
        """It lets more urgent work go ahead for this many seconds, and so never starves."""
