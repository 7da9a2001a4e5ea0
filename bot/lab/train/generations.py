"""Trains the value net from nothing, by generations that can be stopped and resumed.

In each generation the net plays itself, while it also learns from the games before. A folder holds
the latest games' samples, and one checkpoint that is replaced when the generation is complete.
"""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bot.ai.jit import Array
from bot.ai.ultimate.weights import Weights, prepare
from bot.lab.train.learn import BATCH, Learner
from bot.lab.train.selfplay import SAMPLE, play_games

_CHECKPOINT = "checkpoint.npz"
_GAMES_PER_TASK = 125
_ITERATIONS = (8, 115)
"""Each move is searched this much, in the first generation and in the last."""
_RATES = (2e-3, 3e-5)
_REUSE = 14
"""This many samples are studied for each new one."""


class Generation(NamedTuple):
    number: int
    """This many are complete."""
    positions: int
    """This counts the window that the net now learns from."""
    error: float
    weights: Weights


def run(folder: Path, generations: int, games: int, threads: int) -> Iterator[Generation]:
    """Yield the checkpoint's generation, then each further one."""
    folder.mkdir(parents=True, exist_ok=True)
    learner, done = _resume(folder)
    yield Generation(done, 0, math.nan, learner.average)
    with ThreadPoolExecutor(threads) as pool:
        for generation in range(done, generations):
            progress = generation / generations
            random = np.random.default_rng([1, generation])
            net, window = prepare(learner.average), _window(folder, generation)
            iterations = round(np.interp(progress, (0, 1), _ITERATIONS))
            seeds = random.integers(1 << 31, size=math.ceil(games / _GAMES_PER_TASK))
            batches = math.ceil(_REUSE * len(window) / _window_size(generation) / BATCH)
            rate = float(np.interp(progress, (0.3, 1), _RATES))

            studying = pool.submit(learner.study, window, batches, rate, random)
            playing = [
                pool.submit(play_games, net, len(share), iterations, int(seed))
                for seed, share in zip(seeds, np.array_split(range(games), len(seeds)), strict=True)
            ]
            np.save(
                _samples_file(folder, generation), np.concatenate([p.result() for p in playing])
            )
            error = studying.result()
            _save(folder, learner, generation + 1)
            for stale in range(_window_start(generation + 1)):
                _samples_file(folder, stale).unlink(missing_ok=True)
            yield Generation(generation + 1, len(window), error, learner.average)


def _window_size(generation: int) -> int:
    """Keep to the latest games, as older labels would hold back what has been learned since."""
    return max(1, generation // 3)


def _window_start(generation: int) -> int:
    return max(0, generation - _window_size(generation))


def _window(folder: Path, generation: int) -> Array:
    recent = range(_window_start(generation), generation)
    parts = [np.load(_samples_file(folder, earlier), mmap_mode="r") for earlier in recent]
    return np.concatenate(parts) if parts else np.zeros(0, SAMPLE)


def _samples_file(folder: Path, generation: int) -> Path:
    return folder / f"samples-{generation:04}.npy"


def _resume(folder: Path) -> tuple[Learner, int]:
    learner = Learner.fresh(np.random.default_rng(0))
    if not (folder / _CHECKPOINT).exists():
        return learner, 0
    with np.load(folder / _CHECKPOINT) as saved:
        for name, array in learner._asdict().items():
            array[:] = saved[name]
        return learner, int(saved["done"])


def _save(folder: Path, learner: Learner, done: int) -> None:
    unfinished = folder / f"new-{_CHECKPOINT}"
    np.savez(unfinished, done=done, **learner._asdict())
    unfinished.replace(folder / _CHECKPOINT)
