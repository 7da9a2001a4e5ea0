"""Vector arithmetic for the value net, as numba intrinsics.

numba widens small integers, which defeats its own vectoriser. These emit generic LLVM vectors,
which become AVX2, SSE or NEON as the machine allows. `Shorts` is 32 int16s, `Sums` is 16 int32s.

They are compiled into `tree.py`: after an edit here, touch that file to refresh its cache.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from bot.ai.ultimate.net import GATE_SHIFT, ONE

WIDTH = 32
_SHORTS = ir.VectorType(ir.IntType(16), WIDTH)
_WIDENED = ir.VectorType(ir.IntType(32), WIDTH)
_SUMS = ir.VectorType(ir.IntType(32), WIDTH // 2)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, name: str) -> None:
        super().__init__(name)


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _Vector) -> None:
        super().__init__(manager, vector, _SHORTS if vector.name == "Shorts" else _SUMS)


Shorts, Sums = _Vector("Shorts"), _Vector("Sums")


def _operation(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """Turn `emit(builder, *values)` into an intrinsic. An array arrives as its data pointer."""

    def define(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
            values = [
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else context.cast(builder, value, kind, types.int64)
                if isinstance(kind, types.Integer)
                else value
                for kind, value in zip(
                    signature.args[0], cgutils.unpack_tuple(builder, packed[0]), strict=True
                )
            ]
            emitted = emit(builder, *values)
            return context.get_dummy_value() if result is types.void else emitted

        def typer(typing_context: Any, *arguments: Any) -> Any:
            return result(types.StarArgTuple.from_types(arguments)), generate

        return intrinsic(typer)

    return define


def _address(builder: Any, data: Any, index: Any, vector: Any) -> Any:
    return builder.bitcast(builder.gep(data, [index]), vector.as_pointer())


def _pick(builder: Any, vector: Any, lanes: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), lanes)
    return builder.shuffle_vector(vector, vector, mask)


@_operation(Shorts)
def load(builder: Any, data: Any, index: Any) -> Any:
    return builder.load(_address(builder, data, index, _SHORTS), align=2)


@_operation(Sums)
def load_sums(builder: Any, data: Any, index: Any) -> Any:
    return builder.load(_address(builder, data, index, _SUMS), align=4)


@_operation(types.void)
def store(builder: Any, data: Any, index: Any, vector: Any) -> None:
    builder.store(vector, _address(builder, data, index, vector.type), align=2)


@_operation(Shorts)
def add(builder: Any, one: Any, another: Any) -> Any:
    return builder.add(one, another)


@_operation(Shorts)
def subtract(builder: Any, one: Any, another: Any) -> Any:
    return builder.sub(one, another)


@_operation(Shorts)
def gate(builder: Any, one: Any, another: Any) -> Any:
    """The product of two vectors, each clipped to between 0 and `ONE`."""

    def clipped(vector: Any) -> Any:
        for comparison, limit in ((">", 0), ("<", ONE)):
            bound = ir.Constant(_SHORTS, [limit] * WIDTH)
            vector = builder.select(builder.icmp_signed(comparison, vector, bound), vector, bound)
        return vector

    # Keeping the high half of a 16-bit product is one instruction.
    raised = builder.shl(clipped(one), ir.Constant(_SHORTS, [16 - GATE_SHIFT] * WIDTH))
    product = builder.mul(builder.zext(raised, _WIDENED), builder.zext(clipped(another), _WIDENED))
    return builder.trunc(builder.lshr(product, ir.Constant(_WIDENED, [16] * WIDTH)), _SHORTS)


@_operation(Sums)
def weigh(builder: Any, sums: Any, data: Any, index: Any, weights: Any) -> Any:
    """Add `data[index] * weights[2i] + data[index + 1] * weights[2i + 1]` to each sum i."""
    single = ir.VectorType(ir.IntType(32), 1)
    pair = builder.load(_address(builder, data, index, single), align=2)
    inputs = builder.bitcast(_pick(builder, pair, [0] * (WIDTH // 2)), _SHORTS)
    products = builder.mul(builder.sext(inputs, _WIDENED), builder.sext(weights, _WIDENED))
    even, odd = (_pick(builder, products, list(range(first, WIDTH, 2))) for first in (0, 1))
    return builder.add(sums, builder.add(even, odd))
