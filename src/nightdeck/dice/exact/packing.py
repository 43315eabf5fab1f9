"""Weights as the cells of one big integer, whose arithmetic is then that of their polynomial."""

from collections.abc import Mapping, Sequence
from itertools import repeat
from struct import unpack as split_bytes

_WORDS = {1: "B", 2: "H", 4: "I", 8: "Q"}


def cell_for(most: int) -> int:
    """Bytes enough for a weight. A machine word may be wider than needed, but unpacks at once."""
    size = (most.bit_length() + 7) // 8
    return size if size > 8 else 1 << (size - 1).bit_length()


def pack(weights: Mapping[int, int], low: int, cell: int) -> int:
    dense = map(weights.get, range(low, max(weights) + 1), repeat(0))
    cells = map(int.to_bytes, dense, repeat(cell), repeat("little"))  # type: ignore[arg-type]
    return int.from_bytes(b"".join(cells), "little")


def unpack(packed: int, cell: int) -> Sequence[int]:
    length = -(-packed.bit_length() // (8 * cell))
    data = packed.to_bytes(length * cell, "little")
    if cell in _WORDS:
        return split_bytes(f"<{length}{_WORDS[cell]}", data)
    return [int.from_bytes(data[n : n + cell], "little") for n in range(0, len(data), cell)]
