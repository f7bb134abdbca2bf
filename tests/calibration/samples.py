"""A made-up pair of layers, and settings, that the tests of calibration share."""

from collabplex.settings.simulation import Simulation

SMALL = Simulation(nodes=300, realisations=2)
PAIR = {
    **{"layer_a": "A", "layer_b": "B", "nodes": 300, "linked_nodes": 300, "nmi": 0.5, "ami": 0.2},
    **{"mean_degree_a": 4, "clustering_a": 0.4, "isolated_a": 0, "largest_share_a": 0.1},
    **{"mean_degree_b": 4, "clustering_b": 0.4, "isolated_b": 0, "largest_share_b": 0.1},
    **{"active_a": 300, "linked_a": 300, "mean_degree_linked_a": 4, "clustering_linked_a": 0.4},
    **{"active_b": 300, "linked_b": 300, "mean_degree_linked_b": 4, "clustering_linked_b": 0.4},
    **{"ami_exclusive": 0.2, "shared_link_fraction": 0, "edge_overlap": 0.2},
}
# Planted duplexes must not share their random numbers with the calibration's, which has seed 1.
PLANTED_SEED = 2
