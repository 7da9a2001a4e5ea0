"""Computes products of small matrices, as numba intrinsics. Each does `sums += left @ right`.

They are most of the net's work, so each keeps a block of sums in registers. A block is written
whole: `sums` and `left` need room for a multiple of its rows.

`sums` and `left` hold floats. So does `right` in training. A search passes it `in_fixed_point`,
and the product is then taken in 16-bit integers, two terms at a time.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import config, types
from numba.core import cgutils, codegen

from bot.ai.jit import Array
from bot.ai.ultimate.lanes import (
    NARROW,
    address,
    call_llvm,
    emit_load,
    emit_store,
    operation,
    spread,
)

_LEFT_ONE, _RIGHT_ONE = 1024, 4096
"""These fixed-point scales reach ±32 and ±8, well past what a trained net holds."""
_MOST = 2**15 - 1
_DEEPEST = 64
"""`left` can have this many columns at most."""

# AVX-512 has 32 registers of 16 floats. Other machines have room for 16 vectors of 8.
_FEATURES = codegen.get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
_ROOMY = "+avx512bw" in _FEATURES
_LANES = 16 if _ROOMY else 8
_FLOAT, _SHORT, _INT = ir.FloatType(), ir.IntType(16), ir.IntType(32)


def in_fixed_point(matrices: Array) -> Array:
    """Return it in fixed point, indexed by [..., pair of rows, column, row of the pair]."""
    *leading, rows, columns = matrices.shape
    paired = matrices.reshape(*leading, rows // 2, 2, columns).mT
    return np.asarray(np.rint(paired * _RIGHT_ONE).clip(-_MOST, _MOST), np.int16)


def _multiplier(height: int, vectors: int) -> Any:
    """Build a multiplier for blocks of `height` rows, with that many vectors in each."""

    def emit(builder: Any, sums: Any, left: Any, right: Any) -> None:
        all_rows, all_columns = cgutils.unpack_tuple(builder, sums.shape)
        number = all_rows.type
        terms = _IntegerTerms if right.data.type.pointee == _SHORT else _FloatTerms
        with cgutils.for_range_slice(builder, number(0), all_rows, number(height)) as (top, _):
            rows = [builder.add(top, number(row)) for row in range(height)]
            product = terms(builder, left, right, rows)
            width = number(vectors * _LANES)
            with cgutils.for_range_slice(builder, number(0), all_columns, width) as (first, _):
                columns = [builder.add(first, number(n * _LANES)) for n in range(vectors)]
                _add_block(builder, product, sums, rows, columns)

    return operation(types.void)(emit)


def _add_block(builder: Any, product: Any, sums: Any, rows: list[Any], columns: list[Any]) -> None:
    block = [[cgutils.alloca_once_value(builder, product.ZEROS) for _ in columns] for _ in rows]
    with cgutils.for_range(builder, product.depth) as step:
        weights = [product.right_vector(step.index, column) for column in columns]
        for row, held_in_row in enumerate(block):
            factor = product.left_factor(row, step.index)
            for vector, held in zip(weights, held_in_row, strict=True):
                builder.store(product.add_term(factor, vector, builder.load(held)), held)
    for row, held_in_row in zip(rows, block, strict=True):
        for column, held in zip(columns, held_in_row, strict=True):
            before = emit_load(builder, _LANES, sums, row, column)
            emit_store(builder, product.add_up(builder.load(held), before), sums, row, column)


class _FloatTerms:
    """Gives the steps of a product in floating point."""

    ZEROS = ir.Constant(ir.VectorType(_FLOAT, _LANES), None)

    def __init__(self, builder: Any, left: Any, right: Any, rows: list[Any]) -> None:
        self._builder, self._left, self._right, self._rows = builder, left, right, rows
        self.depth = builder.extract_value(right.shape, 0)

    def left_factor(self, row: int, step: Any) -> Any:
        place = address(self._builder, self._left, (self._rows[row], step), _FLOAT)
        return spread(self._builder, self._builder.load(place), _LANES)

    def right_vector(self, step: Any, column: Any) -> Any:
        return emit_load(self._builder, _LANES, self._right, step, column)

    def add_term(self, factor: Any, vector: Any, held: Any) -> Any:
        return call_llvm(self._builder, "fmuladd", held.type, factor, vector, held)

    def add_up(self, held: Any, before: Any) -> Any:
        return self._builder.fadd(held, before)


class _IntegerTerms:
    """Gives those steps in fixed point, in the form that LLVM knows as x86's multiply-and-add."""

    ZEROS = ir.Constant(ir.VectorType(_INT, _LANES), None)
    _PAIRS = ir.VectorType(_SHORT, 2 * _LANES)

    def __init__(self, builder: Any, left: Any, right: Any, rows: list[Any]) -> None:
        self._builder, self._right = builder, right
        self.depth = builder.extract_value(right.shape, 0)
        self._pairs = [cgutils.alloca_once(builder, _INT, _DEEPEST // 2) for _ in rows]
        number = self.depth.type
        with cgutils.for_range_slice(builder, number(0), self.depth, number(NARROW // 2)) as (
            step,
            _,
        ):
            for row, pairs in zip(rows, self._pairs, strict=True):
                shorts = self._shortened(
                    emit_load(builder, NARROW, left, row, builder.add(step, step))
                )
                place = builder.bitcast(builder.gep(pairs, [step]), shorts.type.as_pointer())
                builder.store(shorts, place, align=4)

    def _shortened(self, floats: Any) -> Any:
        builder, integers = self._builder, ir.VectorType(_INT, NARROW)
        whole = builder.fptosi(builder.fmul(floats, floats.type([_LEFT_ONE] * NARROW)), integers)
        for comparison, limit in ((">", -_MOST - 1), ("<", _MOST)):
            bound = integers([limit] * NARROW)
            whole = builder.select(builder.icmp_signed(comparison, whole, bound), whole, bound)
        return builder.trunc(whole, ir.VectorType(_SHORT, NARROW))

    def left_factor(self, row: int, step: Any) -> Any:
        builder = self._builder
        pair = builder.load(builder.gep(self._pairs[row], [step]))
        return builder.bitcast(spread(builder, pair, _LANES), self._PAIRS)

    def right_vector(self, step: Any, column: Any) -> Any:
        place = address(self._builder, self._right, (step, column), self._PAIRS)
        return self._builder.load(place, align=2)

    def add_term(self, factor: Any, vector: Any, held: Any) -> Any:
        builder, widened = self._builder, ir.VectorType(_INT, 2 * _LANES)
        products = builder.mul(builder.sext(factor, widened), builder.sext(vector, widened))
        even, odd = (
            builder.shuffle_vector(products, products, held.type([*range(first, 2 * _LANES, 2)]))
            for first in (0, 1)
        )
        return builder.add(held, builder.add(even, odd))

    def add_up(self, held: Any, before: Any) -> Any:
        floats = self._builder.sitofp(held, before.type)
        scale = before.type([1 / (_LEFT_ONE * _RIGHT_ONE)] * _LANES)
        return call_llvm(self._builder, "fmuladd", before.type, floats, scale, before)


multiply_wide = _multiplier(9, 2 if _ROOMY else 1)
"""Multiply nine rows at a time, of a multiple of 32 columns."""
multiply_messages = _multiplier(9, 3 if _ROOMY else 1)
"""Multiply nine rows at a time, of 48 columns."""
multiply_eights = _multiplier(8, 1)
"""Multiply eight rows at a time, of a multiple of 16 columns."""
multiply_one = _multiplier(1, 64 // _LANES)
"""Multiply one row of 64 columns."""
