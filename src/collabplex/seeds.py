"""Random streams named after what they simulate, so that no result depends on the batching."""

import zlib

import numpy as np


def random_stream(seed: int, purpose: str, *key: float) -> np.random.Generator:
    """The generator for one `purpose` and the numbers that tell its draws from all others."""
    # Millionths, so that 0.1 + 0.2 and 0.3 name the same stream.
    numbers = (zlib.crc32(purpose.encode()), *(round(part * 1_000_000) for part in key))
    return np.random.Generator(np.random.SFC64(np.random.SeedSequence(seed, spawn_key=numbers)))
