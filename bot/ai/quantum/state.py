"""Plays Quantum's rules as the searches play them, over positions that await no collapse.

A group of k entangled squares holds k-1 marks, and settles in one of k ways: the mark that closes
it takes one square, the *root*, and pushes every other mark away from there.

A state is one row of bytes, with the sections named below. Squares count in reading order, and
odd numbers are X's. A move is `first << 6 | second`; a root is written as `root << 6 | root`.
"""

from bot.ai.jit import Array, callee, inlined, kernel

CLASSICAL = 0
"""From here, each square has the number of its classical mark, or 0."""
GROUP = 64
"""From here, each square has the root of its group, which is kept as a tree."""
PARENT = 128
"""From here, each square has the next square towards the root. A root is its own parent."""
MARK = 192
"""From here, each square has the number of the mark that it shares with its parent."""
NEXT_NUMBER = 256
RESULT = 257
STATE_SIZE = 264

PLAYING, X_WON, O_WON, DRAWN = range(4)


@inlined
def _reroot(state: Array, square: int, parent: int, mark: int, group: int, area: int) -> None:
    """Hang a square's whole group, by that square, from `parent`."""
    old_group = state[GROUP + square]
    while True:
        next_square, next_mark = state[PARENT + square], state[MARK + square]
        state[PARENT + square], state[MARK + square] = parent, mark
        if next_square == square:
            break
        parent, mark, square = square, next_mark, next_square
    for other in range(area):
        if state[GROUP + other] == old_group:
            state[GROUP + other] = group


@callee
def _judge(state: Array, lines: Array) -> int:
    earliest, result, blocked = 127, PLAYING, 0
    for line in range(len(lines)):
        xs = os = highest = 0
        for step in range(lines.shape[1]):
            number = state[CLASSICAL + lines[line, step]]
            xs += number & 1
            os += number != 0 and not number & 1
            highest = max(highest, number)
        blocked += xs > 0 and os > 0
        if max(xs, os) == lines.shape[1] and highest < earliest:
            earliest, result = highest, X_WON if xs else O_WON
    return DRAWN if blocked == len(lines) else result


@kernel
def play(states: Array, ply: int, move: int, lines: Array) -> None:
    """Write the state after a link between two groups, or after a root, into the next row."""
    state, area = states[ply + 1], lines.shape[1] ** 2
    for slot in range(STATE_SIZE):
        state[slot] = states[ply, slot]
    first, second, number = move >> 6, move & 63, state[NEXT_NUMBER]
    state[NEXT_NUMBER] += 1
    group = state[GROUP + first]
    _reroot(state, second, first, number, group, area)
    if first != second:
        return
    left = last = 0
    for square in range(area):
        if state[GROUP + square] == group:
            state[CLASSICAL + square] = state[MARK + square]
        elif not state[CLASSICAL + square]:
            left, last = left + 1, square
    state[RESULT] = _judge(state, lines)
    if left == 1 and state[RESULT] == PLAYING:
        state[CLASSICAL + last] = area
        state[RESULT] = _judge(state, lines)


@inlined
def key_of(state: Array, area: int) -> int:
    """Equal for states with the same marks, wherever their groups are rooted."""
    key = 0
    for square in range(area):
        if state[CLASSICAL + square]:
            part = state[CLASSICAL + square] << 12 | square << 6 | square
        elif state[PARENT + square] != square:
            parent = state[PARENT + square]
            part = state[MARK + square] << 12 | min(square, parent) << 6 | max(square, parent)
        else:
            continue
        part *= 6364136223846793005
        key += (part ^ part >> 29) * 2685821657736338717
    return key ^ key >> 32 & 0xFFFFFFFF
