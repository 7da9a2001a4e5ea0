"""A game's position away from its board: in words, as a graph, and as a replay."""

from bot.chat.post import Post
from bot.chat.posts import results, words
from bot.model.game import Game
from bot.pictures import draw_graph, draw_replay, in_words
from bot.rules import Quantum


def text_board(game: Game) -> Post:
    described = in_words(game.position, stopped=game.ending is not None)
    return Post(words.lines(results.heading(game), _verdict(game), described))


def graph(game: Game) -> Post:
    """For a game of Quantum."""
    position = game.position
    assert isinstance(position, Quantum)
    key = "There are no quantum marks, so it is empty."
    if position.quantum_marks:
        key = (
            "Each box with a coordinate is a square. "
            "Each numbered chip is a quantum mark, linked to its two squares."
        )
    text = words.lines(
        f"**The entanglement graph.** {key}",
        "The cycle is drawn in thick gold." if position.cycle else None,
        _verdict(game),
    )
    return Post(text, draw_graph(position))


def replay(game: Game) -> Post:
    text = words.lines(
        f"**Replay** · {results.heading(game, public=True)}",
        results.verdict(game, public=True),
        f"```{game.position.record}```",
    )
    return Post(text, draw_replay(game.position, ending=results.caption(game)))


def _verdict(game: Game) -> str | None:
    return results.verdict(game) if game.ending else None
