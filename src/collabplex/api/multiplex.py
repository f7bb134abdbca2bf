"""Building a multiplex, and measuring its layers and their communities."""

from typing import Any

import pandas as pd

from collabplex._core.costs import comparison_seconds
from collabplex.api.arguments import public, workers
from collabplex.measures.layers.summary import (
    list_people,
    partition_layers,
    summarise_communities,
    summarise_layers,
)
from collabplex.measures.multilayer.pairs import measure_duplexes, measure_multiplex
from collabplex.networks.multiplex import LayeredTeams, Multiplex
from collabplex.settings.networks import LayerSelection
from collabplex.settings.validation import validated
from collabplex.teams import Teams
from collabplex.validation.agreement import judge_pairs


@public
def select_layers(
    teams: Teams,
    layers: Any = None,
    *,
    active: str = "all",
    since: Any = None,
    until: Any = None,
    max_team_size: int | None = None,
    cross_listed: bool = True,
) -> LayeredTeams:
    """Sort teams into the layers of a multiplex.

    A team is on every layer that one of its labels matches. Two people are linked on a layer if
    they share a team there, and a person with any team there, even alone, is active on it.

    Parameters
    ----------
    teams : Teams
        What `read_teams` returns.
    layers : dict or list, optional
        Each layer's name, with one or more patterns such as "phys*" that match whole labels in any
        letter case; or with a dict of `labels`, `exclude`, `since` and `until`. A list or array of
        labels gives a layer for each. By default every label is a layer.
    active : {"all", "any"}
        Keep the people who are active on all layers, or on any.
    since, until : int, str or date, optional
        The first and the last year, month or day. With either, undated teams are left out.
    max_team_size : int, optional
        Larger teams are left out.
    cross_listed : bool
        Whether to keep the teams that are on several layers.

    Returns
    -------
    LayeredTeams
        The layers, with their teams and their people's names.

    References
    ----------
    Battiston, Iacovacci, Nicosia, Bianconi and Latora, PLoS ONE 11, e0147451 (2016).

    Examples
    --------
    >>> import collabplex as cp
    >>> fields = {"Learning": ["icml", "n*ips"], "Mining": ["kdd", "sdm"]}
    >>> cp.select_layers(cp.example_teams(), fields, max_team_size=10).names
    ['Learning', 'Mining']
    """
    limits = {"since": since, "until": until, "max_team_size": max_team_size}
    choices = {"active": active, "cross_listed": cross_listed}
    selection = validated(LayerSelection, {"layers": layers, **choices, **limits})
    return LayeredTeams.select(teams, selection)


@public
def measure_layers(layers: LayeredTeams | Multiplex) -> pd.DataFrame:
    """Measure the size, the mean degree and the clustering of each layer.

    Clustering is the mean over all nodes of C_i = (triangles at i) / (k_i (k_i - 1) / 2), where a
    node with fewer than two neighbours counts as 0.

    Parameters
    ----------
    layers : LayeredTeams or Multiplex
        What `select_layers`, `from_networkx` or `grow_duplex` returns.

    Returns
    -------
    pandas.DataFrame
        The rows of layers.csv: `layer`, `nodes`, `edges`, `mean_degree`, `clustering`, and how many
        nodes are `isolated` and `active`. Layers of teams also have `teams` and `oversized_teams`.

    References
    ----------
    Battiston, Iacovacci, Nicosia, Bianconi and Latora, PLoS ONE 11, e0147451 (2016), Table 1.

    Examples
    --------
    >>> import collabplex as cp
    >>> papers = pd.DataFrame({"labels": ["A", "B", "B"], "members": ["x|y|z", "x|y", "y|z"]})
    >>> layers = cp.select_layers(cp.read_teams(papers))
    >>> cp.measure_layers(layers)[["layer", "edges", "clustering"]]
      layer  edges  clustering
    0     A      3         1.0
    1     B      2         0.0
    """
    return summarise_layers(layers)


@public
def find_communities(layers: LayeredTeams | Multiplex, seed: int = 1) -> pd.DataFrame:
    """Find each person's community on each layer.

    The communities of a layer minimise the two-level map equation, as found by Infomap. A person
    without links on a layer is alone in a community there.

    Parameters
    ----------
    layers : LayeredTeams or Multiplex
        What `select_layers`, `from_networkx` or `grow_duplex` returns.
    seed : int
        The seed of everything random.

    Returns
    -------
    pandas.DataFrame
        The rows of the exported people.csv, one for each person on each layer: `node`, `name`,
        `key`, `layer`, `degree`, `community` and `active`. Each layer numbers its own communities.

    References
    ----------
    Rosvall and Bergstrom, PNAS 105, 1118 (2008).

    Examples
    --------
    >>> import collabplex as cp
    >>> papers = pd.DataFrame({"labels": list("AABB"), "members": ["Al|Bo|Cy", "Di|Ed|Fy"] * 2})
    >>> people = cp.find_communities(cp.select_layers(cp.read_teams(papers)))
    >>> sorted(people.query("layer == 'A'").groupby("community")["name"].agg(list))
    [['Al', 'Bo', 'Cy'], ['Di', 'Ed', 'Fy']]
    """
    multiplex = layers.multiplex()
    return list_people(multiplex, partition_layers(multiplex, seed))


@public
def measure_communities(layers: LayeredTeams | Multiplex, seed: int = 1) -> pd.DataFrame:
    """Count the communities that `find_communities` finds on each layer, without isolated people.

    Parameters
    ----------
    layers : LayeredTeams or Multiplex
        What `select_layers`, `from_networkx` or `grow_duplex` returns.
    seed : int
        The seed of everything random.

    Returns
    -------
    pandas.DataFrame
        The rows of communities.csv: `layer`, `communities`, the `largest_share` of the linked nodes
        in one of them, and the map equation's `codelength` in bits.

    References
    ----------
    Rosvall and Bergstrom, PNAS 105, 1118 (2008).

    Examples
    --------
    >>> import collabplex as cp
    >>> papers = pd.DataFrame({"labels": list("AABB"), "members": ["Al|Bo|Cy", "Di|Ed|Fy"] * 2})
    >>> cp.measure_communities(cp.select_layers(cp.read_teams(papers)))["communities"].tolist()
    [2, 2]
    """
    return summarise_communities(partition_layers(layers.multiplex(), seed))


@public
def compare_layers(
    layers: LayeredTeams | Multiplex, seed: int = 1, threads: int | None = None
) -> pd.DataFrame:
    """Measure how alike each two layers are, in their communities and in their links.

    With I the mutual information of the two partitions, H the mean of their entropies, and E[I] the
    expectation with one of them shuffled::

        NMI = I / H                       over all nodes
        AMI = (I - E[I]) / (H - E[I])     over the nodes with a link on both layers

    NMI is high even by chance. AMI is 0 for unrelated partitions, but a team that is on both layers
    raises it, and so do careers that fall in the same years. So each pair is tested against its own
    teams, refilled at random within each year; layers without teams are tested against their own
    links, rewired. The p-values allow for the number of pairs. The `verdict` is one of::

        agree               AMI is beyond chance even without the teams on both layers
        shared_teams_only   it is beyond chance only with those teams
        not_beyond_chance   it is neither
        too_small           under 100 people have links on both layers

    `ami_shuffled` answers another question. It is the AMI with the two labels permuted among the
    teams. If the data's is lower, the labels mark different groups or periods: `verdict_shuffled`.

    Parameters
    ----------
    layers : LayeredTeams or Multiplex
        What `select_layers`, `from_networkx` or `grow_duplex` returns.
    seed : int
        The seed of everything random.
    threads : int, optional
        The most cores to use. By default all, if the work is large enough to gain by them.

    Returns
    -------
    pandas.DataFrame
        The rows of similarity.csv, one for each pair: `layer_a`, `layer_b`, `ami`, `ami_null`,
        `p_value`, `verdict`, `nmi`, `edge_overlap` and more. The columns with `exclusive` in their
        names leave out the teams on both layers, or for layers without teams the links on both.

    References
    ----------
    Battiston, Iacovacci, Nicosia, Bianconi and Latora, PLoS ONE 11, e0147451 (2016), Fig. 1.

    Vinh, Epps and Bailey, JMLR 11, 2837 (2010).

    Examples
    --------
    >>> import collabplex as cp
    >>> layers = cp.select_layers(cp.example_teams(), ["aistats", "colt"])
    >>> pair = cp.compare_layers(layers).iloc[0]
    >>> pair["verdict"], bool(pair["ami_null"] < pair["ami"] < pair["nmi"])
    ('agree', True)
    """
    with workers(threads, seconds_to_compare(layers)) as parallel_map:
        pairs = measure_multiplex(layers, seed, parallel_map).pairs
        return judge_pairs(layers, pairs, seed, parallel_map)


@public
def compare_duplexes(
    layers: LayeredTeams, seed: int = 1, threads: int | None = None
) -> pd.DataFrame:
    """Compare each two layers alone, on the people who are active on just those two.

    The measures are those of `compare_layers` without its tests, but each pair has more people than
    the whole multiplex has.

    Parameters
    ----------
    layers : LayeredTeams
        What `select_layers` returns.
    seed : int
        The seed of everything random.
    threads : int, optional
        The most cores to use. By default all, if the work is large enough to gain by them.

    Returns
    -------
    pandas.DataFrame
        The rows of duplexes.csv: `layer_a`, `layer_b`, `nodes`, each layer's mean degree and
        clustering, `nmi`, `ami` and more.

    References
    ----------
    Battiston, Iacovacci, Nicosia, Bianconi and Latora, PLoS ONE 11, e0147451 (2016), Table 3.

    Examples
    --------
    >>> import collabplex as cp
    >>> papers = pd.DataFrame({"labels": ["A|B|C", "A", "B"], "members": ["x|y", "y|z", "z"]})
    >>> cp.compare_duplexes(cp.select_layers(cp.read_teams(papers)))["nodes"].tolist()
    [3, 2, 2]
    """
    with workers(threads, seconds_to_compare(layers)) as parallel_map:
        return measure_duplexes(layers, layers.pairs, seed, parallel_map).pairs


def seconds_to_compare(layers: LayeredTeams | Multiplex) -> float:
    """Estimate how long one core takes to compare the layers."""
    size = layers.size()
    return comparison_seconds(size["layers"], size.get("duplex_links", size["links"]))
