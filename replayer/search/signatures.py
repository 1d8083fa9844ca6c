"""Rules out blocks of text that cannot hold a substring, without reading them.

Every run of 3 to 5 bytes in a block sets one bit, chosen by a hash. The bits of all blocks for one
hash lie side by side, so that a query reads a few bytes however large the signature is.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_HASH_BITS = 16
_LENGTHS = (5, 4, 3)
_MOST_PROBES = 32
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)
_WINDOW = 2**20


def block_bits(text: bytes) -> NDArray[np.uint8]:
    bits = np.zeros(2**_HASH_BITS, np.bool_)
    for start in range(0, len(text), _WINDOW):
        bits[_hashes(text[start : start + _WINDOW + max(_LENGTHS)])] = True
    return np.packbits(bits)


def signature_of(bitmaps: Sequence[NDArray[np.uint8]]) -> bytes:
    # A slice at a time, since unpacked bits take eight times the room.
    slices = (np.unpackbits(part, axis=1) for part in np.hsplit(np.array(bitmaps), 16))
    return b"".join(np.packbits(bits.T, bitorder="little").tobytes() for bits in slices)


def probes(needle: bytes) -> list[int]:
    """A query's hashes, longest runs first. One of under three bytes has none."""
    return [int(probe) for probe in _hashes(needle)[:_MOST_PROBES]]


def possible(signature: bytes, wanted: Sequence[int], among: int) -> int:
    """Takes and returns blocks as the bits of a number, and keeps those that have every probe."""
    blocks = len(signature) * 8 >> _HASH_BITS
    for probe in wanted:
        if not among:
            break
        byte, bit = divmod(probe * blocks, 8)
        among &= int.from_bytes(signature[byte : byte + blocks // 8 + 2], "little") >> bit
    return among


def numbers(blocks: int) -> list[int]:
    return [number for number in range(blocks.bit_length()) if blocks >> number & 1]


def _hashes(text: bytes) -> NDArray[np.int64]:
    # Overlapping words: one that starts at every byte.
    words = np.ndarray(len(text), "<u8", text + bytes(8), strides=(1,))
    runs = [words[: max(len(text) - n + 1, 0)] & np.uint64(256**n - 1) for n in _LENGTHS]
    mixed: NDArray[np.uint64] = np.concatenate(runs) * _GOLDEN_RATIO
    return (mixed >> np.uint64(64 - _HASH_BITS)).view(np.int64)
