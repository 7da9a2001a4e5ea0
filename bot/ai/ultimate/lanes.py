"""Does vector arithmetic for the net, as numba intrinsics.

The net's rows are too short for numba's own vectoriser. These emit generic LLVM vectors of floats,
which become AVX-512, AVX2, SSE or NEON as the machine allows. `+`, `-` and `*` work on them, and a
float on the right stands for a vector full of it.

A vector's place is an array and its leading indices: `wide(rows, 2)` is `rows[2, :32]`, and
`narrow(rows, 2, 16)` is `rows[2, 16:32]`. No index is checked.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

NARROW, WIDE = 16, 32

Emitter = Callable[..., Any]


class _Floats(types.Type):  # type: ignore[misc]
    def __init__(self, count: int) -> None:
        super().__init__(f"Floats{count}")
        self.count = count


@register_model(_Floats)
class _FloatsModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, floats: _Floats) -> None:
        super().__init__(manager, floats, ir.VectorType(ir.FloatType(), floats.count))


def operation(result: Any = None) -> Callable[[Emitter], Any]:
    """Make an intrinsic of `emit(builder, *values)`. By default it returns what it takes first."""

    def define(emit: Emitter) -> Any:
        def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
            kinds, values = signature.args[0], cgutils.unpack_tuple(builder, packed[0])

            def lowered(kind: Any, value: Any) -> Any:
                if isinstance(kind, types.Array):
                    return context.make_array(kind)(context, builder, value)
                if isinstance(kind, types.Integer):
                    return context.cast(builder, value, kind, types.intp)
                if isinstance(kind, types.Float):
                    single = context.cast(builder, value, kind, types.float32)
                    return spread(builder, single, kinds[0].count)
                return value

            emitted = emit(builder, *map(lowered, kinds, values))
            return context.get_dummy_value() if result is types.void else emitted

        def typer(typing_context: Any, *arguments: Any) -> Any:
            plain = types.StarArgTuple.from_types([*map(types.unliteral, arguments)])
            return (result or arguments[0])(plain), generate

        return intrinsic(typer)

    return define


def spread(builder: Any, number: Any, count: int) -> Any:
    vector = ir.Constant(ir.VectorType(number.type, count), None)
    vector = builder.insert_element(vector, number, cgutils.int32_t(0))
    return builder.shuffle_vector(
        vector, vector, ir.Constant(ir.VectorType(cgutils.int32_t, count), None)
    )


def address(builder: Any, array: Any, indices: Any, kind: Any) -> Any:
    place = builder.bitcast(array.data, cgutils.voidptr_t)
    for index, stride in zip(indices, cgutils.unpack_tuple(builder, array.strides), strict=False):
        place = builder.gep(place, [builder.mul(index, stride)])
    return builder.bitcast(place, kind.as_pointer())


def emit_load(builder: Any, count: int, array: Any, *indices: Any) -> Any:
    vector = ir.VectorType(ir.FloatType(), count)
    return builder.load(address(builder, array, indices, vector), align=4)


def emit_store(builder: Any, vector: Any, array: Any, *indices: Any) -> None:
    builder.store(vector, address(builder, array, indices, vector.type), align=4)


def call_llvm(builder: Any, name: str, result: Any, *values: Any) -> Any:
    signature = ir.FunctionType(result, [value.type for value in values])
    full_name = f"llvm.{name}.v{values[-1].type.count}f32"
    function = cgutils.get_or_insert_function(builder.module, signature, full_name)
    return builder.call(function, values, fastmath=("fast",))


narrow = operation(_Floats(NARROW))(lambda builder, *place: emit_load(builder, NARROW, *place))
wide = operation(_Floats(WIDE))(lambda builder, *place: emit_load(builder, WIDE, *place))
store = operation(types.void)(emit_store)


@operation(types.void)
def add_to(builder: Any, vector: Any, *place: Any) -> None:
    emit_store(builder, builder.fadd(emit_load(builder, vector.type.count, *place), vector), *place)


@operation()
def larger(builder: Any, one: Any, another: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", one, another), one, another)


@operation()
def if_above(builder: Any, vector: Any, one: Any, another: Any) -> Any:
    """Return the vector's lanes where `one` is above `another`, and 0 in the rest."""
    zeros = ir.Constant(vector.type, None)
    return builder.select(builder.fcmp_ordered(">", one, another), vector, zeros)


@operation()
def multiply_add(builder: Any, one: Any, another: Any, addend: Any) -> Any:
    return call_llvm(builder, "fmuladd", one.type, one, another, addend)


@operation(types.float32)
def total(builder: Any, vector: Any) -> Any:
    return call_llvm(builder, "vector.reduce.fadd", ir.FloatType(), ir.FloatType()(0), vector)


def _define_operator(symbols: tuple[Any, ...], instruction: str) -> None:
    apply = operation()(lambda builder, *values: getattr(builder, instruction)(*values))

    def choose(one: Any, another: Any) -> Any:
        def implementation(one: Any, another: Any) -> Any:
            return apply(one, another)

        return implementation if isinstance(one, _Floats) else None

    for symbol in symbols:
        overload(symbol, jit_options={"forceinline": True})(choose)


_define_operator((operator.add, operator.iadd), "fadd")
_define_operator((operator.sub, operator.isub), "fsub")
_define_operator((operator.mul,), "fmul")
