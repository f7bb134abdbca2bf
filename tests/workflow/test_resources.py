"""What jobs ask of the scheduler."""

import numpy as np

from collabplex._core import store
from collabplex.models.bipartite import Sublinear, cond_mat_template
from collabplex.networks.bipartite import Bipartite
from collabplex.settings.networks import BipartiteModels
from collabplex.workflow import resources


def test_threads_and_memory_follow_the_networks_that_are_grown(tmp_path):
    path, own, many = str(tmp_path / "size.json"), BipartiteModels(), BipartiteModels(ties=10**7)
    assert resources.modelling_threads(path, own) == resources.comparison_threads(path) == 1
    ties = Sublinear().grow(cond_mat_template(1000))
    network = Bipartite.of_memberships(ties, np.zeros(1000, "datetime64[D]"))
    store.save(network, stored := str(tmp_path / "network.zip"))
    resources.write_size(network.size(), stored, path)
    assert resources.modelling_threads(path, own) == 1 < resources.modelling_threads(path, many)
    assert resources.modelling_memory(path, own, 1) < 600
    # Some 47 million links, each held from both ends in four bytes, in each thread.
    assert resources.modelling_memory(path, many, 4) > 4 * 47 * 8
