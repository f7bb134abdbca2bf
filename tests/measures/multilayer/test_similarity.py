import math

import numpy as np
import pytest
from sklearn.metrics import adjusted_mutual_info_score, normalized_mutual_info_score

from collabplex._core.seeds import random_stream
from collabplex.measures.layers.communities import Partition
from collabplex.measures.multilayer.similarity import (
    CHANCE_PERMUTATIONS,
    ami_chance_sd,
    compare_labels,
    compare_partitions,
)

SEEDS = range(8)


@pytest.mark.parametrize("seed", SEEDS)
def test_nmi_and_ami_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    a = rng.geometric(rng.uniform(0.02, 0.6), 400)
    b = np.where(rng.random(400) < rng.random(), a, rng.integers(0, 3 + 20 * seed, 400))
    scores = compare_labels(a, b)
    assert scores.nmi == pytest.approx(normalized_mutual_info_score(a, b), abs=1e-10)
    assert scores.ami == pytest.approx(adjusted_mutual_info_score(a, b), abs=1e-10)


def test_the_chance_level_is_the_mean_over_shuffles():
    rng = np.random.default_rng(0)
    a, b = rng.integers(0, 30, (2, 200))
    shuffled = [normalized_mutual_info_score(a, rng.permutation(b)) for _ in range(200)]
    error = np.std(shuffled) / math.sqrt(len(shuffled))
    assert compare_labels(a, b).nmi_chance == pytest.approx(np.mean(shuffled), abs=4 * error)


def test_scores_are_undefined_only_where_both_partitions_are_trivial():
    one, two, alone = np.zeros(6, int), np.arange(6) // 3, np.arange(6)
    assert np.isnan(compare_labels(one, one)).all()
    assert compare_labels(one, two) == pytest.approx((0, 0, 0))
    assert math.isnan(compare_labels(alone, alone).ami)


def test_ami_leaves_out_nodes_that_lack_a_link_on_either_layer():
    a = Partition(np.array([0, 0, 1, 1, 1, 0, 2, 3]), np.arange(8) < 6, 0)
    b = Partition(np.array([0, 0, 0, 1, 1, 2, 1, 3]), np.array([1, 1, 1, 1, 1, 0, 1, 0], bool), 0)
    scores = compare_partitions(a, b)
    assert scores.ami == pytest.approx(adjusted_mutual_info_score(a.community[:5], b.community[:5]))
    assert scores.nmi == pytest.approx(normalized_mutual_info_score(a.community, b.community))


def test_the_chance_scatter_is_that_of_scikit_learns_ami_over_the_same_shuffles():
    labels = np.random.default_rng(0).integers(0, [[4], [9]], (2, 60))
    a, b = (Partition(own, np.arange(60) != lone, 0) for lone, own in enumerate(labels))
    stream = random_stream(5, "chance")
    scores = [
        adjusted_mutual_info_score(labels[0, 2:], stream.permutation(labels[1, 2:]))
        for _ in range(CHANCE_PERMUTATIONS)
    ]
    assert ami_chance_sd(a, b, 5) == pytest.approx(math.sqrt(np.mean(np.square(scores))))
