"""The ways in which jobs share out the rows of a table. Each job writes one part of it."""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from collabplex.settings.networks import MultiplexStudy

MAX_PAIR_JOBS = 6
DATA_FREE = "_model"
"""The folder of the parts that need no data. No network's name can start like this."""


class Part(NamedTuple):
    """Where one part lies, below the study's folder of intermediate files."""

    folder: str
    network: str | None = None
    scenario: str | None = None


Networks: TypeAlias = Mapping[str, Any]
"""The settings of a study's networks, by name."""
Split: TypeAlias = Callable[[Networks], list[Part]]


def pair_jobs(network: MultiplexStudy) -> int:
    """Say among how many jobs a network's pairs of layers are shared."""
    if not network.layers:
        return MAX_PAIR_JOBS
    return min(math.comb(len(network.layers), 2), MAX_PAIR_JOBS)


def data_free(networks: Networks) -> list[Part]:
    """One part, whatever the networks."""
    return [Part(DATA_FREE)]


def per_network(networks: Networks) -> list[Part]:
    """One part for each network."""
    return [Part(name, name) for name in networks]


def per_modelled_network(networks: Networks) -> list[Part]:
    """One part for each bipartite network that has models."""
    return [Part(name, name) for name, network in networks.items() if network.models]


def per_batch_of_pairs(networks: Networks) -> list[Part]:
    """One part for each job that takes some of a multiplex's pairs of layers."""
    return [
        Part(f"{name}/generic/{batch}", name)
        for name, network in networks.items()
        for batch in range(pair_jobs(network))
    ]


def per_scenario(networks: Networks) -> list[Part]:
    """One part for each multiplex's simple scenario, and then the batches of the generic one."""
    return [
        *(Part(f"{name}/simple", name, "simple") for name in networks),
        *(part._replace(scenario="generic") for part in per_batch_of_pairs(networks)),
    ]
