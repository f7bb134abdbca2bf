"""Whether stopping Infomap's tuning early moves the scores, over the whole range of m.

uv run python -m benchmarks.infomap_tuning [NODES]
"""

import sys
import time

import numpy as np

from collabplex.measures.layers.communities import TUNING_THRESHOLD, find_communities
from collabplex.measures.multilayer.similarity import compare_partitions
from collabplex.models.triadic import DuplexModel

INFOMAP_DEFAULT = 1e-5


def main(nodes: int) -> None:
    """Print, for each m, the largest change over p and the time saved."""
    print(
        "| m | Largest change in NMI | In AMI | Time, as a share of the default's "
        "|\n|---|---|---|---|"
    )
    for m in range(2, 11):
        scores, seconds = [], np.zeros(2)
        for p in (0.4, 0.8, 1):
            duplex = DuplexModel(nodes, (m, m), (p, p)).grow(0.8)
            for column, threshold in enumerate((INFOMAP_DEFAULT, TUNING_THRESHOLD)):
                start = time.process_time()
                a, b = (find_communities(layer, tuning_threshold=threshold) for layer in duplex)
                seconds[column] += time.process_time() - start
                scores.append(compare_partitions(a, b))
        nmi, _, ami = np.nanmax(np.abs(np.subtract(scores[::2], scores[1::2])), axis=0)
        print(f"| {m} | {nmi:.4f} | {ami:.4f} | {seconds[1] / seconds[0]:.2f} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20_000)
