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
        plain = outputs(trained, position, moves)
        errors += [*abs(np.tanh(work["values"][0, : rows.stop]) - np.tanh(plain.values))]
        assert work["priors"][0, rows] == pytest.approx(plain.priors, abs=0.3, rel=0.05)
        assert work["doubts"][0, : rows.stop] == pytest.approx(plain.doubts, abs=0.02)
        assert work["suspense"][0] == pytest.approx(plain.suspense, abs=0.02)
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
        sample["value"], sample["suspense"] = random.uniform(-1, 1), random.uniform(0, 2)
        for move in position.legal_moves:
            sample["moves"][board_of(move), cell_of(move)] = random.integers(-20, 20)
    return samples


def rise_in_loss(trained, moved, position, sample):
    moves = position.legal_moves
    of_moves = np.array([sample["moves"][board_of(m), cell_of(m)] for m in moves]) / LABEL_SCALE
    labels, wanted = np.append(sample["value"], of_moves), np.exp(of_moves / loss.TEMPERATURE)
    before, after = outputs(trained, position, moves), outputs(moved, position, moves)
    # A doubt moves towards its value's error, and the value must not move to meet it.
    errors = abs(np.tanh(before.values) - labels)

    def plain_loss(said):
        rows = np.logaddexp(said.values, -said.values) - labels * said.values
        rows += loss.DOUBT_WEIGHT * (said.doubts - errors) ** 2 / 2
        priors = np.logaddexp.reduce(said.priors) - said.priors @ wanted / wanted.sum()
        return (
            rows[0]
            + loss.MOVE_WEIGHT * rows[1:].sum()
            + loss.PRIOR_WEIGHT * priors
            + loss.SUSPENSE_WEIGHT * (said.suspense - sample["suspense"]) ** 2 / 2
        )

    return plain_loss(after) - plain_loss(before)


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
        rise_in_loss(trained, moved, position, sample)
        for position, sample in zip(positions, samples, strict=True)
    )
    assert abs(rise) > 1e-11
    assert np.sum(gradient[name] * step) == pytest.approx(rise, rel=0.02, abs=0)
