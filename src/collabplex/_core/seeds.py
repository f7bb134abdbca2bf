"""Random streams named after what they simulate, so that no result depends on the batching."""

import zlib
from numbers import Integral

import numpy as np

from collabplex.errors import CollabplexError


def random_stream(seed: int, purpose: str, *key: float) -> np.random.Generator:
    """Make the generator for one `purpose`, and for the numbers in `key` that say what it draws.

    The same arguments always give the same stream, and different ones give independent streams.
    """
    if not isinstance(seed, Integral) or seed < 0:
        raise CollabplexError(f"`seed` must be a whole number from 0, but got {seed!r}.")
    # The key is rounded to millionths, so that 0.1 + 0.2 and 0.3 name the same stream. numpy
    # takes no negative numbers here, so those wrap around.
    millionths = [round(float(part) * 1_000_000) % 2**64 for part in key]
    sequence = np.random.SeedSequence(seed, spawn_key=(zlib.crc32(purpose.encode()), *millionths))
    return np.random.Generator(np.random.SFC64(sequence))
