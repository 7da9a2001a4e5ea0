"""Measures reviews against a search twenty times as long, in games between the levels."""

import json
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

import typer

from bot import ai
from bot.features.study.model.review import Grade, Review, Verdict, ms_for_each
from bot.rules import Position, Side, history, read_record, start
from bot.rules.levels import LADDERS

_VARIANTS = "ultimate", "quantum3", "ultimate", "quantum4", "ultimate", "quantum5"
_LONGER = 20
_MASTER_MS = 100
_LEAST_FOUND, _MOST_SOUND = 0.9, 0.05

Judged = dict[str, Any]


def reviews(
    games: Annotated[int, typer.Option(min=1, help="Each takes about half a minute.")] = 200,
    keep: Annotated[
        Path | None, typer.Option(help="Add the searches to this file, and reuse those in it.")
    ] = None,
) -> None:
    """Measure how many blunders a review finds, how many sound moves it blames, and accuracy."""
    kept = keep.read_text().splitlines() if keep and keep.exists() else []
    judged: list[Judged] = [*map(json.loads, kept[:games])]
    with ProcessPoolExecutor(initializer=ai.warm_up) as pool:
        for each in pool.map(_play_and_judge, range(len(judged), games)):
            judged.append(each)
            if keep:
                keep.write_text("".join(f"{json.dumps(game)}\n" for game in judged))
    faults = [_compare("all", judged)]
    for variant in dict.fromkeys(_VARIANTS):
        _compare(variant, (each for each in judged if each["record"].split()[0] == variant))
    faults += [_accuracies(family, judged) for family in LADDERS]
    raise typer.Exit(any(faults))


def _play_and_judge(seed: int) -> Judged:
    """Each level meets every level, on each side, in turn."""
    position = start(_VARIANTS[seed % len(_VARIANTS)])
    ladder, turn = LADDERS[position.family], seed // 2
    x, o = turn % len(ladder), (turn + turn // len(ladder)) % len(ladder)
    levels = {Side.X: ladder[x], Side.O: ladder[o]}
    while position.turn:
        ms = _MASTER_MS if levels[position.turn] is ai.Level.MASTER else None
        position = position.play(ai.choose(position, levels[position.turn], seed, ms=ms).move)
    positions = [*history(position)]
    usual = ms_for_each(positions)
    return {
        "record": position.record,
        "levels": levels,
        "usual": _verdicts(positions, usual),
        "longer": _verdicts(positions, usual * _LONGER),
    }


def _verdicts(positions: Iterable[Position], ms: int) -> list[Verdict]:
    return [Verdict.of(ai.appraise(each, ms=ms), ms) for each in positions]


def _review(game: Judged, effort: str) -> Review:
    positions = [*history(read_record(game["record"]))]
    return Review.of(positions, [Verdict(*each) for each in game[effort]])


def _compare(name: str, games: Iterable[Judged]) -> bool:
    """Return True if a target is missed. A move is named if it is called a mistake or worse."""
    grades = [
        (usual.grade, longer.grade)
        for game in games
        for usual, longer in zip(
            *(_review(game, effort).moves.values() for effort in ("usual", "longer")), strict=True
        )
    ]
    found = [usual >= Grade.MISTAKE for usual, longer in grades if longer is Grade.BLUNDER]
    sound = [longer <= Grade.GOOD for usual, longer in grades if usual >= Grade.MISTAKE]
    doubted = [longer <= Grade.GOOD for usual, longer in grades if usual is Grade.INACCURACY]
    typer.echo(
        f"{name:<10}found {sum(found)} of {len(found)} blunders; "
        f"{sum(sound)} of the {len(sound)} moves that it named were sound, "
        f"and {sum(doubted)} of {len(doubted)} inaccuracies"
    )
    return sum(found) < _LEAST_FOUND * len(found) or sum(sound) >= _MOST_SOUND * len(sound)


def _accuracies(family: str, games: Iterable[Judged]) -> bool:
    """Return True if a level's mean is no higher than that of the level below."""
    by_level = defaultdict(list)
    for game in (each for each in games if each["record"].startswith(family)):
        review = _review(game, "usual")
        for side in Side:
            if (accuracy := review.accuracy(side)) is not None:
                by_level[game["levels"][side]].append(accuracy)
    means = {level: fmean(by_level[level]) for level in LADDERS[family] if by_level[level]}
    typer.echo(f"{family:<10}" + "  ".join(f"{level} {mean:.1%}" for level, mean in means.items()))
    return [*means.values()] != sorted({*means.values()})
