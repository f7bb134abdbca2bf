"""Random streams named after what they simulate, so that no result depends on the batching."""

import zlib

import numpy as np

from collabplex._core.arrays import Unsigned


def random_stream(seed: int, purpose: str, *key: float) -> np.random.Generator:
    """The generator for one `purpose` and the numbers that tell its draws from all others."""
    # Millionths, so that 0.1 + 0.2 and 0.3 name the same stream.
    numbers = (zlib.crc32(purpose.encode()), *(round(part * 1_000_000) % 2**64 for part in key))
    return np.random.Generator(np.random.SFC64(np.random.SeedSequence(seed, spawn_key=numbers)))


def random_words(stream: np.random.Generator, rows: int, columns: int) -> Unsigned:
    """32-bit numbers, at half the cost of `integers`. `word * n >> 32` is uniform below n."""
    pairs = stream.bit_generator.random_raw((rows * columns + 1) // 2)
    return pairs.view(np.uint32)[: rows * columns].reshape(rows, columns)
