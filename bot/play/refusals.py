"""Why something was not done. Each message is a sentence for the person who asked."""


class Refusal(Exception):
    """Nothing was changed."""


class OutOfDate(Refusal):
    """The person acted on a board that no longer shows the game as it is."""
