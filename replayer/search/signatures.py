"""Lets the database rule out vocabularies that cannot hold a piece, without sending them.

Every run of 3 to 5 bytes in a vocabulary's text sets one bit of its signature, chosen by a hash.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from django.db.models import BooleanField, Func, Q
from numpy.typing import NDArray

_LENGTHS = (5, 4, 3)
_MOST_PROBES = 8
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)
_WINDOW = 2**20
_ALWAYS = ~Q(pk__in=[])


def signature_of(text: bytes) -> bytes:
    # A longer text repeats more of its runs. This size leaves over half of the bits clear.
    size = max(round(5 * len(text) ** 0.75), len(text) // 4, 1)
    bits = np.zeros(size * 8, np.bool_)
    for start in range(0, len(text), _WINDOW):
        for length in _LENGTHS:
            bits[_hashes(text[start : start + _WINDOW + length], length) % len(bits)] = True
    return np.packbits(bits, bitorder="little").tobytes()


def may_hold(field: str, pieces: Sequence[bytes]) -> Q:
    """A condition on a signature, from the longest runs. Pieces of under three bytes have none."""
    probes: list[int] = []
    for length in _LENGTHS:
        # In the order of their hashes, the first few come from all over a long query.
        probes += sorted({probe for each in pieces for probe in _hashes(each, length).tolist()})
    return Q(*(_HasBit(field, probe) for probe in probes[:_MOST_PROBES])) if probes else _ALWAYS


class _HasBit(Func):
    output_field = BooleanField()

    def __init__(self, field: str, probe: int) -> None:
        super().__init__(field)
        self._byte, self._bit = divmod(probe, 8)

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return f"get_bit({self._byte_of_signature(compiler)}, {self._bit}) = 1", []

    def as_sqlite(self, compiler: Any, connection: Any, **_: Any) -> tuple[str, list[Any]]:
        # SQLite cannot turn a byte into a number.
        with_bit = bytes(value for value in range(256) if value >> self._bit & 1)
        return f"instr(%s, {self._byte_of_signature(compiler)}) > 0", [with_bit]

    def _byte_of_signature(self, compiler: Any) -> str:
        signature, _ = compiler.compile(self.source_expressions[0])
        return f"substr({signature}, {self._byte} %% length({signature}) + 1, 1)"


def eight_bytes_at_each(text: bytes) -> NDArray[np.uint64]:
    """Overlapping integers: one that starts at every byte."""
    return np.ndarray(len(text), "<u8", text + bytes(8), strides=(1,))


def _hashes(text: bytes, length: int) -> NDArray[np.uint32]:
    numbers = eight_bytes_at_each(text)[: max(len(text) - length + 1, 0)]
    mixed: NDArray[np.uint64] = (numbers & np.uint64(256**length - 1)) * _GOLDEN_RATIO
    return (mixed >> np.uint64(32)).astype(np.uint32)
