import os
import subprocess
import sys

import numpy as np
import pytest

from bot.ai.jit import kernel
from bot.ai.ultimate import net, weights
from bot.lab.train import loss
from bot.lab.train.selfplay import LABEL_SCALE, SAMPLE, UNLABELLED
from bot.rules.ultimate import board_of, cell_of
from tests.ai.plain_net import codes_of, lit_of, outputs
from tests.ai.positions import unfinished

FILE = weights.files(weights.__package__) / weights.WEIGHTS_FILE
POSITIONS = unfinished("ultimate", 3)


@pytest.fixture
def trained():
    with FILE.open("rb") as file:
        return weights.read_weights(file)


@kernel
def evaluate(judge, work, count):
    net.evaluate(judge[0], work[0], count)


def test_the_weights_are_small():
    assert len(FILE.read_bytes()) <= 500_000


def test_the_vector_code_computes_the_shipped_net(trained):
    work, errors = weights.zeroed(net.WORK), []
    for position in POSITIONS:
        moves, rows = position.legal_moves, slice(1, len(position.legal_moves) + 1)
        work["codes"], work["lit"] = codes_of(position), lit_of(position)
        work["moves"][0, rows] = [board_of(move) << 4 | cell_of(move) for move in moves]
        evaluate(weights.shipped(), work, len(moves))
        whole, values, priors = outputs(trained, position, moves)
        errors += [*abs(np.tanh(work["values"][0, : rows.stop]) - np.tanh([whole, *values]))]
        assert work["priors"][0, rows] == pytest.approx(priors, abs=0.3, rel=0.05)
    assert len(errors) > 1000
    assert max(errors) < 0.06
    assert np.mean(errors) < 0.005


def test_it_does_so_on_a_processor_without_wide_vectors(tmp_path):
    test = f"{__file__}::{test_the_vector_code_computes_the_shipped_net.__name__}"
    plain = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    ended = subprocess.run([sys.executable, "-m", "pytest", test], env=plain, capture_output=True)
    assert ended.returncode == 0, ended.stdout


def labelled(positions, random):
    samples = np.zeros(len(positions), SAMPLE)
    samples["moves"] = UNLABELLED
    for sample, position in zip(samples, positions, strict=True):
        sample["codes"], sample["lit"] = codes_of(position), lit_of(position)
        sample["value"] = random.uniform(-1, 1)
        for move in position.legal_moves:
            sample["moves"][board_of(move), cell_of(move)] = random.integers(-20, 20)
    return samples


def plain_loss(trained, position, sample):
    def cross_entropy(output, label):
        return np.sum(np.logaddexp(output, -output) - label * output)

    moves = position.legal_moves
    labels = np.array([sample["moves"][board_of(m), cell_of(m)] for m in moves]) / LABEL_SCALE
    whole, values, priors = outputs(trained, position, moves)
    wanted = np.exp(labels / loss.TEMPERATURE)
    return (
        cross_entropy(whole, sample["value"])
        + loss.MOVE_WEIGHT * cross_entropy(values, labels)
        + loss.PRIOR_WEIGHT * (np.logaddexp.reduce(priors) - priors @ wanted / wanted.sum())
    )


@pytest.mark.parametrize("name", weights.SHAPES)
def test_the_gradient_is_the_slope_of_the_loss(trained, name):
    random = np.random.default_rng(0)
    positions = POSITIONS[5::14]
    assert {position.free_move for position in positions} == {True, False}
    samples = labelled(positions, random)
    gradient, _ = loss.gradient_of(trained, samples, np.zeros(len(samples), np.int64))

    # Moved in double precision, by too little to cross a unit's corner.
    step = 1e-7 * random.normal(size=weights.SHAPES[name])
    moved = {key: trained[key].astype(float) for key in weights.SHAPES}
    moved[name] += step
    rise = sum(
        plain_loss(moved, position, sample) - plain_loss(trained, position, sample)
        for position, sample in zip(positions, samples, strict=True)
    )
    assert abs(rise) > 1e-11
    assert np.sum(gradient[name] * step) == pytest.approx(rise, rel=0.02, abs=0)
