"""A class for each operation. Do not edit it: `make generate` writes it."""

from collections.abc import Sequence
from typing import Literal, cast

from . import _native, ciphers, erasure, hashes, merkle, multilinear, ntt, sumcheck
from ._arrays import Array
from ._operation import Operand, Operation
from .plan import Context, FieldName

__all__ = [
    "Colsums",
    "Commit",
    "Dot",
    "Encode",
    "Eq",
    "Erasure",
    "Evaluate",
    "Fold",
    "Fractree",
    "Frifold",
    "Gcm",
    "GcmSiv",
    "Ghash",
    "Grind",
    "Inv",
    "Map",
    "Matmul",
    "Merkle",
    "Mul",
    "Ntt",
    "Operands",
    "Polyval",
    "Prodtree",
    "Reconstruct",
    "Rowmap",
    "Scatter",
    "Skipround",
    "Slotsums",
    "Sparse",
    "Square",
    "Strided",
    "Sumcheck",
    "Transpose",
    "Witness",
    "Wordsums",
]

_native.complete_plan_options(
    {
        "field": "text",
        "variant": "text",
        "size": "number",
        "batch": "number",
        "expr": "text",
        "bind": "text",
        "eq_weighted": "switch",
        "keep_tables": "switch",
        "basis": "text",
        "basis_elements": "bytes",
        "log_domain": "number",
        "skip": "number",
        "inverse": "switch",
        "lanes": "number",
        "second_buffer": "switch",
        "preset": "text",
        "log_inv_rate": "number",
        "suite": "text",
        "leaf_bytes": "number",
        "gates": "bytes",
        "log_wires": "number",
        "layout": "text",
        "starts": "bytes",
        "terms": "bytes",
        "outputs": "number",
        "row_bits": "number",
        "eq_rows": "switch",
        "matrices": "number",
        "slots": "number",
        "scalars": "text",
        "transposed": "switch",
        "known_sums": "switch",
        "order": "text",
        "coset": "number",
        "shifts": "bytes",
        "inputs": "number",
        "matrix": "bytes",
        "code": "text",
        "shards": "text",
        "symbol_bits": "number",
        "key_bytes": "number",
        "decrypt": "switch",
        "kept": "text",
        "zero_tails": "switch",
    }
)


class Mul(Operation):
    """Elementwise products."""

    def __init__(
        self,
        context: Context,
        *,
        field: FieldName = "gf128",
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        field: a field's name, its modulus or prime:P; the default is gf128
        size: one input's elements, such as 2^24 or 16M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(context, "mul", field=field, size=size, variant=variant)

    def __call__(self, a: Array, b: Array, *, out: Array | None = None) -> Array:
        """
        a: the first factors
        b: the second factors
        out: the products
        """
        return cast(Array, self._run(out, a, b))

    _OPERANDS = (
        Operand("out", "output", "elements", mirrors=True),
        Operand("a", "input", "elements"),
        Operand("b", "input", "elements"),
    )
    _STREAMS = True


class Dot(Operation):
    """The sum of elementwise products."""

    def __init__(
        self,
        context: Context,
        *,
        field: FieldName = "gf128",
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        field: a field's name, its modulus or prime:P; the default is gf128
        size: one input's elements, such as 2^24 or 16M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(context, "dot", field=field, size=size, variant=variant)

    def __call__(self, a: Array, b: Array, *, out: Array | None = None) -> Array:
        """
        a: the first factors
        b: the second factors
        out: one element: the sum of the products
        """
        return cast(Array, self._run(out, a, b))

    _OPERANDS = (
        Operand("out", "output", "elements"),
        Operand("a", "input", "elements"),
        Operand("b", "input", "elements"),
    )
    _STREAMS = True


class Square(Operation):
    """Elementwise squares."""

    def __init__(
        self,
        context: Context,
        *,
        field: FieldName = "gf128",
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        field: a field's name, its modulus or prime:P; the default is gf128
        size: one input's elements, such as 2^24 or 16M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(context, "square", field=field, size=size, variant=variant)

    def __call__(self, a: Array, *, out: Array | None = None) -> Array:
        """
        a: the elements to square
        out: the squares
        """
        return cast(Array, self._run(out, a))

    _OPERANDS = (
        Operand("out", "output", "elements", mirrors=True),
        Operand("a", "input", "elements"),
    )
    _STREAMS = True


class Inv(Operation):
    """Elementwise inverses."""

    def __init__(
        self,
        context: Context,
        *,
        field: FieldName = "gf128",
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        field: a field's name, its modulus or prime:P; the default is gf128
        size: one input's elements, such as 2^24 or 16M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(context, "inv", field=field, size=size, variant=variant)

    def __call__(self, a: Array, *, out: Array | None = None) -> Array:
        """
        a: the elements to invert
        out: the inverses, with zero for zero
        """
        return cast(Array, self._run(out, a))

    _OPERANDS = (
        Operand("out", "output", "elements", mirrors=True),
        Operand("a", "input", "elements"),
    )
    _STREAMS = True


class Map(Operation):
    """An elementwise expression, in one pass."""

    def __init__(
        self,
        context: Context,
        expr: str,
        *,
        field: FieldName = "gf128",
        scalars: str | None = None,
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        expr: an expression of +, *, ^, variables and constants, such as a*b+c
        field: a field's name, its modulus or prime:P; the default is gf128
        scalars: the expression's names that are scalars, such as alpha,beta
        size: one input's elements, such as 2^24 or 16M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context, "map", expr=expr, field=field, scalars=scalars, size=size, variant=variant
        )

    def __call__(
        self,
        *inputs: Array,
        scalars: Sequence[int] | None = None,
        out: Array | None = None,
        **named: Array,
    ) -> Array:
        """
        inputs: one for each variable, in alphabetical order
        scalars: an element for each of the plan's scalars, in their order
        out: the expression's values
        named: the same, by their names
        """
        return cast(Array, self._run(out, scalars, *inputs, named=named))

    _OPERANDS = (
        Operand("out", "output", "elements", mirrors=True),
        Operand("scalars", "input", "elements", on_host=True, optional=True),
        Operand("inputs", "input", "elements", each_variable=True),
    )
    _STREAMS = True


class Strided(Operation):
    """A slice, a transpose or a broadcast, made contiguous."""

    def __init__(
        self,
        context: Context,
        *,
        field: FieldName = "gf128",
        batch: int = 1024,
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        field: a field's name, its modulus or prime:P; the default is gf128
        batch: how many elements the source usually has
        size: one input's elements, such as 2^24 or 16M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(context, "strided", field=field, batch=batch, size=size, variant=variant)

    def __call__(
        self, source: Array, axes: bytes, count: int, *, out: Array | None = None
    ) -> Array:
        """
        source: the elements from the view's lowest on
        axes: a length and a stride, of 64 bits each, for each axis
        count: how many elements to take
        out: the view's elements, in row-major order
        """
        return cast(Array, self._run(out, source, axes, count))

    _OPERANDS = (
        Operand("out", "output", "elements", mirrors=True),
        Operand("source", "input", "elements"),
        Operand("axes", "input", "bytes", on_host=True),
        Operand("count", "input", "number"),
    )


class Ghash(hashes.Hash):
    """GHASH, the hash inside GCM."""

    def __init__(
        self,
        context: Context,
        *,
        size: int | None = None,
        batch: int = 1,
        variant: str | None = None,
    ) -> None:
        """
        size: the blocks of 16 bytes in a message, such as 2^24 or 16M
        batch: how many messages a launch usually has
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(context, "ghash", size=size, batch=batch, variant=variant)

    def __call__(
        self, key: bytes, data: Array, *, aad: Array | None = None, out: Array | None = None
    ) -> Array:
        """
        key: the hash key H, of 16 bytes
        data: the ciphertext
        aad: the additional authenticated data
        out: GCM's GHASH, length block included
        """
        return cast(Array, self._run(out, key, aad, data))

    _OPERANDS = (
        Operand("out", "output", "bytes"),
        Operand("key", "input", "bytes", on_host=True),
        Operand("aad", "input", "bytes", optional=True),
        Operand("data", "input", "bytes"),
    )


class Polyval(hashes.Hash):
    """POLYVAL, the hash inside AES-GCM-SIV."""

    def __init__(
        self,
        context: Context,
        *,
        size: int | None = None,
        batch: int = 1,
        variant: str | None = None,
    ) -> None:
        """
        size: the blocks of 16 bytes in a message, such as 2^24 or 16M
        batch: how many messages a launch usually has
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(context, "polyval", size=size, batch=batch, variant=variant)

    def __call__(self, key: bytes, data: Array, *, out: Array | None = None) -> Array:
        """
        key: the hash key H, of 16 bytes
        data: the message, in blocks of 16 bytes
        out: POLYVAL of the data
        """
        return cast(Array, self._run(out, key, data))

    _OPERANDS = (
        Operand("out", "output", "bytes"),
        Operand("key", "input", "bytes", on_host=True),
        Operand("data", "input", "bytes"),
    )


class Gcm(ciphers.Cipher):
    """Authenticated encryption by AES-GCM."""

    def __init__(
        self,
        context: Context,
        *,
        size: int | None = None,
        batch: int = 1,
        key_bytes: int = 16,
        decrypt: bool = False,
        variant: str | None = None,
    ) -> None:
        """
        size: the bytes in a message, such as 2^30 or 16K
        batch: how many messages a launch usually has
        key_bytes: the length of key to tune for; a plan takes any
        decrypt: check the tag and decrypt
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context,
            "gcm",
            size=size,
            batch=batch,
            key_bytes=key_bytes,
            decrypt=decrypt,
            variant=variant,
        )

    def __call__(
        self,
        key: bytes,
        iv: bytes,
        data: Array,
        *,
        aad: Array | None = None,
        out: Array | None = None,
    ) -> Array:
        """
        key: the AES key, of 16 or 32 bytes, or for GCM 24
        iv: the nonce, new for each message under a key: 12 bytes, or for GCM any number
        data: the message; or, when decrypting, the ciphertext and its tag
        aad: the additional authenticated data
        out: the ciphertext and its tag of 16 bytes; or, when decrypting, the message
        """
        return cast(Array, self._run(out, key, iv, aad, data))

    _OPERANDS = (
        Operand("out", "output", "bytes"),
        Operand("key", "input", "bytes", on_host=True),
        Operand("iv", "input", "bytes", on_host=True),
        Operand("aad", "input", "bytes", optional=True),
        Operand("data", "input", "bytes"),
    )


class GcmSiv(ciphers.Cipher):
    """Authenticated encryption by AES-GCM-SIV."""

    def __init__(
        self,
        context: Context,
        *,
        size: int | None = None,
        batch: int = 1,
        key_bytes: int = 16,
        decrypt: bool = False,
        variant: str | None = None,
    ) -> None:
        """
        size: the bytes in a message, such as 2^30 or 16K
        batch: how many messages a launch usually has
        key_bytes: the length of key to tune for; a plan takes any
        decrypt: check the tag and decrypt
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context,
            "gcm-siv",
            size=size,
            batch=batch,
            key_bytes=key_bytes,
            decrypt=decrypt,
            variant=variant,
        )

    def __call__(
        self,
        key: bytes,
        iv: bytes,
        data: Array,
        *,
        aad: Array | None = None,
        out: Array | None = None,
    ) -> Array:
        """
        key: the AES key, of 16 or 32 bytes, or for GCM 24
        iv: the nonce, new for each message under a key: 12 bytes, or for GCM any number
        data: the message; or, when decrypting, the ciphertext and its tag
        aad: the additional authenticated data
        out: the ciphertext and its tag of 16 bytes; or, when decrypting, the message
        """
        return cast(Array, self._run(out, key, iv, aad, data))

    _OPERANDS = (
        Operand("out", "output", "bytes"),
        Operand("key", "input", "bytes", on_host=True),
        Operand("iv", "input", "bytes", on_host=True),
        Operand("aad", "input", "bytes", optional=True),
        Operand("data", "input", "bytes"),
    )


class Sumcheck(sumcheck.Protocol):
    """The sumcheck protocol over an expression of tables."""

    def __init__(
        self,
        context: Context,
        expr: str,
        *,
        field: FieldName = "gf128",
        bind: Literal["top", "low"] = "top",
        eq_weighted: bool = False,
        keep_tables: bool = False,
        scalars: str | None = None,
        row_bits: int | None = None,
        kept: str | None = None,
        zero_tails: bool = False,
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        expr: an expression of +, *, ^, variables and constants, such as a*b+c
        field: a field's name, its modulus or prime:P; the default is gf128
        bind: the index bit that is bound first
        eq_weighted: weight each round by eq
        keep_tables: leave the tables as they were
        scalars: the expression's names that are scalars, such as alpha,beta
        row_bits: 64 if the tables are rows of that many packed bits
        kept: the tables to leave as they were, such as a,c
        zero_tails: tables may end early, and are zeros from there
        size: one input's elements, such as 2^24 or 16M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context,
            "sumcheck",
            expr=expr,
            field=field,
            bind=bind,
            eq_weighted=eq_weighted,
            keep_tables=keep_tables,
            scalars=scalars,
            row_bits=row_bits,
            kept=kept,
            zero_tails=zero_tails,
            size=size,
            variant=variant,
        )


class Eq(multilinear.EqTable):
    """A point's table of eq."""

    def __init__(
        self,
        context: Context,
        *,
        field: FieldName = "gf128",
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        field: a field's name, its modulus or prime:P; the default is gf128
        size: one input's elements, such as 2^24 or 16M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(context, "eq", field=field, size=size, variant=variant)

    def __call__(
        self, point: Sequence[int], *, like: Array | None = None, out: Array | None = None
    ) -> Array:
        """
        point: an element for each bit of the index, lowest first
        like: an array of the kind to return; the default is a bytearray
        out: the point's table
        """
        return cast(Array, self._run(out, point, like=like))

    _OPERANDS = (
        Operand("out", "output", "elements", mirrors=True),
        Operand("point", "input", "elements", on_host=True),
    )


class Fold(Operation):
    """A table with variables bound to challenges."""

    def __init__(
        self,
        context: Context,
        *,
        field: FieldName = "gf128",
        bind: Literal["top", "low"] = "top",
        batch: int = 1,
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        field: a field's name, its modulus or prime:P; the default is gf128
        bind: the index bit that is bound first
        batch: how many challenges a launch usually has
        size: one input's elements, such as 2^24 or 16M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context, "fold", field=field, bind=bind, batch=batch, size=size, variant=variant
        )

    def __call__(
        self, table: Array, challenges: Sequence[int], *, out: Array | None = None
    ) -> Array:
        """
        table: a power of two of elements
        challenges: an element for each variable to bind
        out: the table, folded by each challenge in turn
        """
        return cast(Array, self._run(out, table, challenges))

    _OPERANDS = (
        Operand("out", "output", "elements"),
        Operand("table", "input", "elements"),
        Operand("challenges", "input", "elements", on_host=True),
    )


class Evaluate(Operation):
    """A table's multilinear at a point."""

    def __init__(
        self,
        context: Context,
        *,
        field: FieldName = "gf128",
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        field: a field's name, its modulus or prime:P; the default is gf128
        size: one input's elements, such as 2^24 or 16M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(context, "evaluate", field=field, size=size, variant=variant)

    def __call__(self, table: Array, point: Sequence[int], *, out: Array | None = None) -> Array:
        """
        table: a power of two of elements
        point: an element for each bit of the index, lowest first
        out: one element: the table's multilinear at the point
        """
        return cast(Array, self._run(out, table, point))

    _OPERANDS = (
        Operand("out", "output", "elements"),
        Operand("table", "input", "elements"),
        Operand("point", "input", "elements", on_host=True),
    )


class Ntt(Operation):
    """The NTT, forward or inverse; in a binary field, the additive one."""

    def __init__(
        self,
        context: Context,
        size: int,
        *,
        field: FieldName = "gf128",
        lanes: int = 1,
        second_buffer: bool = False,
        basis: Literal["standard", "gao-mateer"] | bytes = "standard",
        log_domain: int | None = None,
        skip: int | None = None,
        inverse: bool = False,
        order: Literal["natural", "reversed"] = "natural",
        coset: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        size: one input's elements, such as 2^24 or 16M
        field: a field's name, its modulus or prime:P; the default is gf128
        lanes: interleaved transforms
        second_buffer: allow scratch memory of the output's size
        basis: the basis of the domain
        log_domain: the log of the domain; the default is the data's own
        skip: how many of the first layers to leave out
        inverse: the inverse transform
        order: in a prime field, the order of the evaluations
        coset: in a prime field, the G of the points G w^i; the default is 1
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context,
            "ntt",
            size=size,
            field=field,
            lanes=lanes,
            second_buffer=second_buffer,
            basis=basis,
            log_domain=log_domain,
            skip=skip,
            inverse=inverse,
            order=order,
            coset=coset,
            variant=variant,
        )

    def __call__(self, data: Array, *, out: Array | None = None) -> Array:
        """
        data: the lanes times a power of two of elements
        out: the transformed data
        """
        return cast(Array, self._run(out, data))

    _OPERANDS = (
        Operand("out", "output", "elements", mirrors=True),
        Operand("data", "input", "elements"),
    )
    _STREAMS = True


class Encode(ntt.Encoder):
    """Reed-Solomon encoding, as binius64, flock or Plonky3 does it."""

    def __init__(
        self,
        context: Context,
        size: int,
        *,
        field: FieldName = "gf128",
        preset: Literal["binius64", "flock", "plonky3"],
        lanes: int = 1,
        second_buffer: bool = False,
        log_inv_rate: int,
        transposed: bool = False,
        variant: str | None = None,
    ) -> None:
        """
        size: one input's elements, such as 2^24 or 16M
        field: a field's name, its modulus or prime:P; the default is gf128
        preset: whose encoding to match
        lanes: interleaved transforms
        second_buffer: allow scratch memory of the output's size
        log_inv_rate: R, for the rate 2^-R
        transposed: the transpose, from a codeword's length to a message's
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context,
            "encode",
            size=size,
            field=field,
            preset=preset,
            lanes=lanes,
            second_buffer=second_buffer,
            log_inv_rate=log_inv_rate,
            transposed=transposed,
            variant=variant,
        )

    def __call__(self, message: Array, *, out: Array | None = None) -> Array:
        """
        message: the lanes times a power of two of elements; if transposed, as long as a codeword
        out: the codeword; if transposed, as long as a message
        """
        return cast(Array, self._run(out, message))

    _OPERANDS = (
        Operand("codeword", "output", "elements"),
        Operand("message", "input", "elements"),
    )
    _STREAMS = True


class Merkle(merkle.TreePlan):
    """A Merkle tree, with SHA-256 or BLAKE3."""

    def __init__(
        self,
        context: Context,
        *,
        suite: Literal["flock-sha256", "b64-sha256", "b64-blake3", "flock-blake3"],
        leaf_bytes: int,
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        suite: the hash suite
        leaf_bytes: the length of a leaf
        size: how many leaves, such as 2^20
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context, "merkle", suite=suite, leaf_bytes=leaf_bytes, size=size, variant=variant
        )

    def __call__(self, leaves: Array, *, out: Array | None = None) -> Array:
        """
        leaves: a power of two of leaves, end to end
        out: the flat tree: the leaves' digests, then each level upward
        """
        return cast(Array, self._run(out, leaves))

    _OPERANDS = (
        Operand("tree", "output", "bytes", width=32),
        Operand("leaves", "input", "bytes"),
    )


class Commit(merkle.Committer):
    """Reed-Solomon encoding, and the Merkle tree over the codeword."""

    def __init__(
        self,
        context: Context,
        size: int,
        *,
        field: FieldName = "gf128",
        preset: Literal["binius64", "flock"],
        lanes: int = 1,
        second_buffer: bool = False,
        log_inv_rate: int,
        suite: Literal["flock-sha256", "b64-sha256", "b64-blake3", "flock-blake3"],
        variant: str | None = None,
    ) -> None:
        """
        size: one input's elements, such as 2^24 or 16M
        field: a field's name, its modulus or prime:P; the default is gf128
        preset: whose encoding to match
        lanes: interleaved transforms
        second_buffer: allow scratch memory of the output's size
        log_inv_rate: R, for the rate 2^-R
        suite: the hash suite
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context,
            "commit",
            size=size,
            field=field,
            preset=preset,
            lanes=lanes,
            second_buffer=second_buffer,
            log_inv_rate=log_inv_rate,
            suite=suite,
            variant=variant,
        )

    def __call__(
        self, message: Array, *, codeword: Array | None = None, tree: Array | None = None
    ) -> tuple[Array, Array]:
        """
        message: the lanes times a power of two of elements
        codeword: the codeword
        tree: the flat tree: the leaves' digests, then each level upward
        """
        return cast(tuple[Array, Array], self._run(codeword, tree, message))

    _OPERANDS = (
        Operand("codeword", "output", "elements"),
        Operand("tree", "output", "bytes", width=32),
        Operand("message", "input", "elements"),
    )


class Witness(Operation):
    """The wires of a circuit of gates on words, with their factors."""

    def __init__(
        self,
        context: Context,
        *,
        gates: bytes,
        log_wires: int,
        layout: Literal["row", "batch"] = "row",
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        gates: the gates, each as four 32-bit numbers: kind, x, y and at
        log_wires: the log of the wires in a block
        layout: each block's wires lie together, or each 128 of them for all blocks
        size: how many blocks, such as 2^18
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context,
            "witness",
            gates=gates,
            log_wires=log_wires,
            layout=layout,
            size=size,
            variant=variant,
        )

    def __call__(
        self,
        inputs: Array,
        blocks: int,
        *,
        z: Array | None = None,
        a: Array | None = None,
        b: Array | None = None,
    ) -> tuple[Array, Array, Array]:
        """
        inputs: each block's input words of 32 bits, end to end; any that are left out are zero
        blocks: how many blocks
        z: the wires
        a: their first factors
        b: their second factors
        """
        return cast(tuple[Array, Array, Array], self._run(z, a, b, inputs, blocks))

    _OPERANDS = (
        Operand("z", "output", "bits", mirrors=True),
        Operand("a", "output", "bits", mirrors=True),
        Operand("b", "output", "bits", mirrors=True),
        Operand("inputs", "input", "bytes"),
        Operand("blocks", "input", "number"),
    )


class Sparse(Operation):
    """Sums of rows over a 0/1 matrix, or a network of sums."""

    def __init__(
        self,
        context: Context,
        size: int,
        *,
        field: FieldName = "gf128",
        lanes: int = 1,
        starts: bytes | None = None,
        terms: bytes | None = None,
        outputs: int | None = None,
        preset: str | None = None,
        variant: str | None = None,
    ) -> None:
        """
        size: the input's elements: its rows times the lanes
        field: a binary field's name or modulus; the default is gf128
        lanes: the elements in a row
        starts: where each node's terms start, and the last one's end, as 64-bit numbers
        terms: the inputs and earlier nodes that each node adds up, as 32-bit numbers
        outputs: how many of the last nodes are the result; the default is all of them
        preset: where no starts are given, a sample to time: chains or skewed
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context,
            "sparse",
            size=size,
            field=field,
            lanes=lanes,
            starts=starts,
            terms=terms,
            outputs=outputs,
            preset=preset,
            variant=variant,
        )

    def __call__(self, rows: Array, *, out: Array | None = None) -> Array:
        """
        rows: a row for each input
        out: a row for each output
        """
        return cast(Array, self._run(out, rows))

    _OPERANDS = (
        Operand("out", "output", "elements"),
        Operand("rows", "input", "elements"),
    )


class Rowmap(Operation):
    """For each row of bits, the sum of the weights of its set bits."""

    def __init__(
        self,
        context: Context,
        *,
        field: FieldName = "gf128",
        row_bits: int = 128,
        eq_rows: bool = False,
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        field: a field's name, its modulus or prime:P; the default is gf128
        row_bits: the bits in a row
        eq_rows: the rows are the entries of a point's eq, and are never stored
        size: one input's elements, such as 2^24 or 16M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context,
            "rowmap",
            field=field,
            row_bits=row_bits,
            eq_rows=eq_rows,
            size=size,
            variant=variant,
        )

    def __call__(
        self,
        weights: Array,
        *,
        rows: Array | None = None,
        point: Sequence[int] | None = None,
        out: Array | None = None,
    ) -> Array:
        """
        weights: an element for each bit of a row
        rows: rows with a bit for each weight
        point: the point whose table of eq is the rows
        out: an element for each row
        """
        return cast(Array, self._run(out, weights, rows, point))

    _OPERANDS = (
        Operand("out", "output", "elements", mirrors=True),
        Operand("weights", "input", "elements"),
        Operand("rows", "input", "bits", optional=True),
        Operand("point", "input", "elements", on_host=True, optional=True),
    )


class Colsums(Operation):
    """For each column of bits, the sum of the weights of the rows that have it set."""

    def __init__(
        self,
        context: Context,
        *,
        field: FieldName = "gf128",
        row_bits: int,
        eq_weighted: bool = False,
        matrices: int = 1,
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        field: a field's name, its modulus or prime:P; the default is gf128
        row_bits: the bits in a row
        eq_weighted: the weights are a point's eq, and are never stored
        matrices: with eq, how many matrices of equal height the rows make; each has its own sums
        size: one input's elements, such as 2^24 or 16M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context,
            "colsums",
            field=field,
            row_bits=row_bits,
            eq_weighted=eq_weighted,
            matrices=matrices,
            size=size,
            variant=variant,
        )

    def __call__(
        self,
        rows: Array,
        *,
        weights: Array | None = None,
        point: Sequence[int] | None = None,
        out: Array | None = None,
    ) -> Array:
        """
        rows: rows of bits
        weights: an element for each row
        point: an element for each bit of a row's index, lowest first
        out: an element for each column
        """
        return cast(Array, self._run(out, weights, rows, point))

    _OPERANDS = (
        Operand("out", "output", "elements"),
        Operand("weights", "input", "elements", optional=True),
        Operand("rows", "input", "bits"),
        Operand("point", "input", "elements", on_host=True, optional=True),
    )


class Skipround(Operation):
    """The univariate-skip round of a zerocheck on packed bits."""

    def __init__(
        self,
        context: Context,
        *,
        field: FieldName = "gf128",
        known_sums: bool = False,
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        field: a field's name, its modulus or prime:P; the default is gf128
        known_sums: the caller has the column sums of a AND b, which saves a pass
        size: one input's elements, such as 2^24 or 16M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context, "skipround", field=field, known_sums=known_sums, size=size, variant=variant
        )

    def __call__(
        self,
        a: Array,
        b: Array,
        point: Sequence[int],
        *,
        c: Array | None = None,
        sums: Array | None = None,
        out: Array | None = None,
    ) -> Array:
        """
        a: rows of 64 bits
        b: as many rows
        point: an element for each bit of a row's index, lowest first
        c: as many rows; without them, a AND b
        sums: the 64 column sums of a AND b, weighted by the point's eq
        out: the 64 values of P_ab, then those of P_c
        """
        return cast(Array, self._run(out, a, b, c, sums, point))

    _OPERANDS = (
        Operand("out", "output", "elements"),
        Operand("a", "input", "bits"),
        Operand("b", "input", "bits"),
        Operand("c", "input", "bits", optional=True),
        Operand("sums", "input", "elements", optional=True),
        Operand("point", "input", "elements", on_host=True),
    )


class Transpose(Operation):
    """Matrices of bits, transposed."""

    def __init__(
        self,
        context: Context,
        *,
        row_bits: int,
        matrices: int = 1,
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        row_bits: the bits in a row
        matrices: how many matrices of equal height the rows make
        size: one input's elements, such as 2^24 or 16M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context, "transpose", row_bits=row_bits, matrices=matrices, size=size, variant=variant
        )

    def __call__(self, rows: Array, *, out: Array | None = None) -> Array:
        """
        rows: the rows of each matrix in turn
        out: each matrix's columns, as rows of bits
        """
        return cast(Array, self._run(out, rows))

    _OPERANDS = (
        Operand("out", "output", "bytes"),
        Operand("rows", "input", "bits"),
    )


class Grind(Operation):
    """The smallest nonce that gives SHA-256 leading zero bits."""

    def __init__(
        self, context: Context, *, size: int | None = None, variant: str | None = None
    ) -> None:
        """
        size: one input's elements, such as 2^24 or 16M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(context, "grind", size=size, variant=variant)

    def __call__(
        self, state: bytes, bits: int, *, like: Array | None = None, out: Array | None = None
    ) -> Array:
        """
        state: the state that the nonce is hashed after
        bits: how many zero bits the hash must start with
        like: an array of the kind to return; the default is a bytearray
        out: the smallest nonce, in 8 little-endian bytes
        """
        return cast(Array, self._run(out, state, bits, like=like))

    _OPERANDS = (
        Operand("nonce", "output", "bytes"),
        Operand("state", "input", "bytes", on_host=True),
        Operand("bits", "input", "number"),
    )


class Scatter(Operation):
    """Values added into slots by their indices."""

    def __init__(
        self,
        context: Context,
        *,
        field: FieldName = "gf128",
        slots: int,
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        field: a field's name, its modulus or prime:P; the default is gf128
        slots: how many sums there are
        size: one input's elements, such as 2^24 or 16M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(context, "scatter", field=field, slots=slots, size=size, variant=variant)

    def __call__(self, indices: Array, values: Array, *, out: Array | None = None) -> Array:
        """
        indices: each value's slot, in 32 bits
        values: an element for each index
        out: for each slot, the sum of its values
        """
        return cast(Array, self._run(out, indices, values))

    _OPERANDS = (
        Operand("out", "output", "elements"),
        Operand("indices", "input", "indices"),
        Operand("values", "input", "elements"),
    )


class Frifold(Operation):
    """A codeword of gf128, folded as in binius64's FRI."""

    def __init__(
        self,
        context: Context,
        *,
        batch: int = 1,
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        batch: how many challenges a launch usually has
        size: one input's elements, such as 2^24 or 16M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(context, "frifold", batch=batch, size=size, variant=variant)

    def __call__(
        self, word: Array, challenges: Sequence[int], *, out: Array | None = None
    ) -> Array:
        """
        word: a power of two of elements
        challenges: as many elements as the arity, in the order drawn
        out: the word, halved by each challenge
        """
        return cast(Array, self._run(out, word, challenges))

    _OPERANDS = (
        Operand("out", "output", "elements"),
        Operand("word", "input", "elements"),
        Operand("challenges", "input", "elements", on_host=True),
    )


class Prodtree(Operation):
    """Every layer of a tree of products."""

    def __init__(
        self,
        context: Context,
        *,
        field: FieldName = "gf128",
        outputs: int = 1,
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        field: a field's name, its modulus or prime:P; the default is gf128
        outputs: the length of the last layer
        size: one input's elements, such as 2^24 or 16M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context, "prodtree", field=field, outputs=outputs, size=size, variant=variant
        )

    def __call__(self, leaves: Array, *, out: Array | None = None) -> Array:
        """
        leaves: the outputs times a power of two of elements
        out: every layer above the leaves, lowest first
        """
        return cast(Array, self._run(out, leaves))

    _OPERANDS = (
        Operand("layers", "output", "elements"),
        Operand("leaves", "input", "elements"),
    )


class Fractree(Operation):
    """Every layer of a tree of sums of fractions."""

    def __init__(
        self,
        context: Context,
        *,
        field: FieldName = "gf128",
        outputs: int = 1,
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        field: a field's name, its modulus or prime:P; the default is gf128
        outputs: the length of the last layer
        size: one input's elements, such as 2^24 or 16M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context, "fractree", field=field, outputs=outputs, size=size, variant=variant
        )

    def __call__(
        self,
        numerators: Array,
        denominators: Array,
        *,
        numerator_layers: Array | None = None,
        denominator_layers: Array | None = None,
    ) -> tuple[Array, Array]:
        """
        numerators: the outputs times a power of two of elements
        denominators: as many
        numerator_layers: the numerators of every layer above the leaves, lowest first
        denominator_layers: their denominators
        """
        return cast(
            tuple[Array, Array],
            self._run(numerator_layers, denominator_layers, numerators, denominators),
        )

    _OPERANDS = (
        Operand("numerator_layers", "output", "elements"),
        Operand("denominator_layers", "output", "elements"),
        Operand("numerators", "input", "elements"),
        Operand("denominators", "input", "elements"),
    )


class Operands(Operation):
    """For each row of a circuit, the XOR of its shifted words."""

    def __init__(
        self,
        context: Context,
        size: int,
        *,
        starts: bytes | None = None,
        terms: bytes | None = None,
        shifts: bytes | None = None,
        preset: str | None = None,
        variant: str | None = None,
    ) -> None:
        """
        size: the circuit's number of words
        starts: where each row's terms start, and the last one's end, as 64-bit numbers
        terms: each term's word and then its slot, as 32-bit numbers
        shifts: four bytes for each slot: the inner shift's kind and amount, then the outer's
        preset: where no circuit is given, a sample to time: keccak
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context,
            "operands",
            size=size,
            starts=starts,
            terms=terms,
            shifts=shifts,
            preset=preset,
            variant=variant,
        )

    def __call__(self, words: Array, *, out: Array | None = None) -> Array:
        """
        words: the witness, as 64-bit words
        out: a word for each row
        """
        return cast(Array, self._run(out, words))

    _OPERANDS = (
        Operand("out", "output", "bytes", width=8),
        Operand("words", "input", "bytes"),
    )


class Slotsums(Operation):
    """For each shift of a circuit, weighted column sums of its words."""

    def __init__(
        self,
        context: Context,
        size: int,
        *,
        starts: bytes | None = None,
        terms: bytes | None = None,
        shifts: bytes | None = None,
        preset: str | None = None,
        variant: str | None = None,
    ) -> None:
        """
        size: the circuit's number of words
        starts: where each row's terms start, and the last one's end, as 64-bit numbers
        terms: each term's word and then its slot, as 32-bit numbers
        shifts: four bytes for each slot: the inner shift's kind and amount, then the outer's
        preset: where no circuit is given, a sample to time: keccak
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context,
            "slotsums",
            size=size,
            starts=starts,
            terms=terms,
            shifts=shifts,
            preset=preset,
            variant=variant,
        )

    def __call__(self, words: Array, weights: Array, *, out: Array | None = None) -> Array:
        """
        words: the witness, as 64-bit words
        weights: an element for each row
        out: 64 elements for each slot
        """
        return cast(Array, self._run(out, words, weights))

    _OPERANDS = (
        Operand("out", "output", "elements"),
        Operand("words", "input", "bytes"),
        Operand("weights", "input", "elements"),
    )


class Wordsums(Operation):
    """For each word of a circuit, the weighted sum of its shifts' factors."""

    def __init__(
        self,
        context: Context,
        size: int,
        *,
        starts: bytes | None = None,
        terms: bytes | None = None,
        shifts: bytes | None = None,
        preset: str | None = None,
        variant: str | None = None,
    ) -> None:
        """
        size: the circuit's number of words
        starts: where each row's terms start, and the last one's end, as 64-bit numbers
        terms: each term's word and then its slot, as 32-bit numbers
        shifts: four bytes for each slot: the inner shift's kind and amount, then the outer's
        preset: where no circuit is given, a sample to time: keccak
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context,
            "wordsums",
            size=size,
            starts=starts,
            terms=terms,
            shifts=shifts,
            preset=preset,
            variant=variant,
        )

    def __call__(self, factors: Array, weights: Array, *, out: Array | None = None) -> Array:
        """
        factors: an element for each slot
        weights: an element for each row
        out: an element for each word
        """
        return cast(Array, self._run(out, factors, weights))

    _OPERANDS = (
        Operand("out", "output", "elements", mirrors=True),
        Operand("factors", "input", "elements"),
        Operand("weights", "input", "elements"),
    )


class Matmul(Operation):
    """A small matrix times long rows."""

    def __init__(
        self,
        context: Context,
        *,
        field: FieldName = "gf128",
        inputs: int,
        outputs: int,
        matrix: bytes | None = None,
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        field: a field's name, its modulus or prime:P; the default is gf128
        inputs: how many rows are multiplied
        outputs: how many rows result
        matrix: coefficients that are fixed, and may be compiled into the kernel
        size: the elements of all the input rows, such as 2^24 or 16M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context,
            "matmul",
            field=field,
            inputs=inputs,
            outputs=outputs,
            matrix=matrix,
            size=size,
            variant=variant,
        )

    def __call__(
        self, rows: Array, *, coefficients: Sequence[int] | None = None, out: Array | None = None
    ) -> Array:
        """
        rows: the input rows, end to end
        coefficients: for each output, an element for each input
        out: the rows that result, end to end
        """
        return cast(Array, self._run(out, coefficients, rows))

    _OPERANDS = (
        Operand("out", "output", "elements"),
        Operand("coefficients", "input", "elements", on_host=True, optional=True),
        Operand("rows", "input", "elements"),
    )


class Erasure(erasure.Protector):
    """The parity shards of an erasure code."""

    def __init__(
        self,
        context: Context,
        *,
        code: Literal["rs", "cauchy", "klauspost", "leopard"],
        shards: str,
        symbol_bits: int | None = None,
        batch: int = 1,
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        code: the library whose parity it is; rs and cauchy are ISA-L's
        shards: the counts of data and parity shards, such as 10+4
        symbol_bits: 8, or for leopard 16; the default is the least that fits
        batch: how many stripes lie end to end
        size: one shard's bytes, such as 2^20 or 1M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context,
            "erasure",
            code=code,
            shards=shards,
            symbol_bits=symbol_bits,
            batch=batch,
            size=size,
            variant=variant,
        )

    def __call__(self, data: Array, *, out: Array | None = None) -> Array:
        """
        data: the data shards, end to end
        out: the parity shards, end to end
        """
        return cast(Array, self._run(out, data))

    _OPERANDS = (
        Operand("parity", "output", "shards", mirrors=True),
        Operand("data", "input", "shards"),
    )


class Reconstruct(erasure.Rebuilder):
    """An erasure code's lost shards, from the others."""

    def __init__(
        self,
        context: Context,
        *,
        code: Literal["rs", "cauchy", "klauspost", "leopard"],
        shards: str,
        symbol_bits: int | None = None,
        batch: int = 1,
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """
        code: the library whose parity it is; rs and cauchy are ISA-L's
        shards: the counts of data and parity shards, such as 10+4
        symbol_bits: 8, or for leopard 16; the default is the least that fits
        batch: how many stripes lie end to end
        size: one shard's bytes, such as 2^20 or 1M
        variant: axis=value,...; other axes take the best known value
        """
        super().__init__(
            context,
            "reconstruct",
            code=code,
            shards=shards,
            symbol_bits=symbol_bits,
            batch=batch,
            size=size,
            variant=variant,
        )

    def __call__(self, shards: Array, lost: Sequence[int]) -> None:
        """
        shards: the data and then the parity, end to end; what the lost shards hold is ignored
        lost: the numbers of the lost shards, from zero
        """
        return cast(None, self._run(shards, lost))

    _OPERANDS = (
        Operand("shards", "in_place", "shards"),
        Operand("lost", "input", "indices", on_host=True),
    )
