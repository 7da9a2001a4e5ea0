"""Tells a collapse as the chain of pushes that it is."""

from bot.language import _, counted, pgettext
from bot.language.markup import sentences
from bot.rules import Quantum, Square, mark_name

_MOST_PUSHES_TOLD = 8


def describe_chain(position: Quantum, chosen: Square) -> str:
    """Each branch of the chain is a sentence."""
    last, pushes = position.cycle[-1].number, position.pushes(chosen)
    # Translators: this and the next two are parts of a sentence on how a cycle collapses.
    branches = [_("{mark} takes {square}").format(mark=mark_name(last), square=chosen)]
    for push in pushes[:_MOST_PUSHES_TOLD]:
        facts = {"mark": mark_name(push.number), "square": push.into}
        if push.by == last:
            goes_on = _("{chain}, which pushes {mark} to {square}")
            branches[-1] = goes_on.format(chain=branches[-1], **facts)
        else:
            also = _("{pusher} also pushes {mark} to {square}")
            branches.append(also.format(pusher=mark_name(push.by), **facts))
        last = push.number
    untold = len(pushes) - _MOST_PUSHES_TOLD
    rest = counted("{count} more mark is pushed too.", "{count} more marks are pushed too.", untold)
    whole = pgettext("the end of a sentence", "{chain}.")
    return sentences(*(whole.format(chain=each) for each in branches), rest if untold > 0 else None)
