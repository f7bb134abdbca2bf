"""Tables of a bipartite network's structure, with the range and the interval of every fit."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd
from scipy import sparse

from collabplex._core.arrays import Mask
from collabplex._core.costs import structure_workers
from collabplex._core.frames import Tables
from collabplex._core.incidence import Incidence, column_counts, row_counts
from collabplex._core.parallel import cores_to_use
from collabplex.errors import CollabplexError
from collabplex.measures.bipartite.dominance import dominant_ties, link_fraction, without
from collabplex.measures.bipartite.exponents import exponent_tables, tail_table
from collabplex.measures.bipartite.mixing import mixing_tables
from collabplex.measures.bipartite.structure import Projection, Structure
from collabplex.measures.fitting.lines import well_filled
from collabplex.networks.bipartite import Bipartite
from collabplex.networks.sizes import SMALL_TEAM, dominance_note, most_links
from collabplex.settings.networks import FitRanges
from collabplex.settings.validation import validated

_SWAYED = ("mean_degree", "assortativity", "transitivity", "mean_clustering")


class StructureTables(Tables):
    """The structure of one bipartite network, as `measure_structure` returns it.

    Attributes
    ----------
    summary : pandas.DataFrame
        One row, as in the paper's Table 1: ``actors``, ``ties``, ``mean_degree``,
        ``assortativity``, ``mean_clustering``, ``giant_fraction`` and more. ``dominant_teams``
        counts the large ties that sway the measures, which have ``dominant_size`` or more members.
        The columns that end in ``_without_dominant`` leave those ties out. A ``note`` warns if a
        few large teams make most of the links.
    curves : pandas.DataFrame
        A row for each logarithmic bin of each ``curve``: the distributions "ties_per_actor",
        "actors_per_tie", "degree" and "tie_degree", and "clustering", "annd" and "tie_annd" against
        the degree. A bin runs from ``k_min`` to ``k_max``, and has a ``count``, a mean ``k`` and a
        ``value``. ``fitted`` marks the bins that hold enough to enter a line fit.
    exponents : pandas.DataFrame
        A row for each fitted ``quantity``: its ``value``, its 95% interval from ``low`` to
        ``high``, and the fitted range from ``k_min`` to ``k_max``. Where no fit is possible, these
        are missing and ``note`` says why. A tail has the ``verdict`` of its form on that range, and
        a beta that of `mixing`, with the ``null_value``. ``value_without_dominant`` is the same fit
        without the dominant ties.
    fit_lines : pandas.DataFrame
        Points (``k``, ``value``) on the fitted function of each ``quantity``, for drawing.
    mixing : pandas.DataFrame
        A row for each ``projection``, "actors" and "ties": ``beta``, the configuration model's
        ``beta_null`` with the range of 95% of its networks, and a ``p_value``. The ``verdict`` is
        "above_null" or "below_null" at p < 0.01, and else "like_null" or "too_small". ``teams`` is
        "all", and in further rows "without_dominant" if there are dominant ties.
    tails : pandas.DataFrame
        A row for each ``distribution`` and ``form``: "power_law" (``gamma``), "exponential"
        (``scale``) and "lognormal" (``mu``, ``sigma``). Each is fitted from its own ``k_min``, to a
        ``count`` and ``share`` of the values. ``p_value`` tests the fit. ``ratio_lognormal`` is
        Vuong's ratio against a lognormal on the same range, positive if the row's form is more
        likely, with ``p_lognormal``; and so for the other forms. The ``verdict`` is "rejected" if
        the fit fails or another form beats it, "favoured" if it beats both others, "too_short" for
        a power law over less than a factor of ten, and else "plausible" or "untested". ``teams``
        is as in `mixing`.
    reference_curves : pandas.DataFrame
        Curves to hold against `curves`, with the same columns. The ``reference`` "configuration" is
        that model's mean ANND, and "without_dominant" is the network without dominant ties, if any.

    References
    ----------
    Peltomäki and Alava, J. Stat. Mech. P01010 (2006).
    """

    summary: pd.DataFrame
    curves: pd.DataFrame
    exponents: pd.DataFrame
    fit_lines: pd.DataFrame
    mixing: pd.DataFrame
    tails: pd.DataFrame
    reference_curves: pd.DataFrame

    FILE_NAMES = {"summary": "networks"}


def measure_structure(
    network: Bipartite,
    fits: FitRanges | Mapping[str, Any] | None = None,
    threads: int | None = None,
    seed: int = 1,
) -> StructureTables:
    """Measure the degrees, degree correlations and clustering of a bipartite network.

    Two actors are linked once for each tie (team) that they share, and two ties once for each actor
    that they share. For an actor i::

        degree k_i     = sum over i's ties of (the tie's size - 1)
        ANND_i         = (sum over i's links of the degree at the other end) / k_i
        clustering C_i = (triangles at i) / (n_i (n_i - 1) / 2)

    ANND is the average nearest-neighbour degree. n_i counts distinct neighbours, and C_i is 0 if
    there are fewer than two. Assortativity is Pearson's correlation of the degrees at the two ends
    of a link. The tails of distributions are fitted by maximum likelihood. The other exponents,
    such as beta in ANND ~ k^beta, are least-squares slopes through logarithmic bins.

    The sizes of ties alone give a beta, so it is tested against 20 networks of the configuration
    model. Each tail is tested as a power law, an exponential and a lognormal. Where a few large
    ties sway the measures, everything is also given without them.

    Parameters
    ----------
    network : Bipartite
        What `select_ties` or `grow_ties` returns.
    fits : dict, optional
        The range of k for each fit, as in a config: for example ``{"annd": (3, 100)}``.
    threads : int, optional
        The number of threads. By default a large network uses up to four. No result depends on it.
    seed : int
        The seed of the configuration model's networks.

    Returns
    -------
    StructureTables
        The ``summary``, the binned ``curves``, their ``exponents`` and ``fit_lines``, and the
        tests in ``mixing`` and ``tails``.

    Raises
    ------
    CollabplexError
        If an argument is not one of the above, or the projection would have too many links.

    References
    ----------
    Peltomäki and Alava, J. Stat. Mech. P01010 (2006).

    Clauset, Shalizi and Newman, SIAM Rev. 51, 661 (2009).

    Vuong, Econometrica 57, 307 (1989).

    Examples
    --------
    Ann and Bo share two teams, so their link counts twice, and the degrees are 3, 3, 3 and 1.

    >>> import collabplex
    >>> papers = pd.DataFrame({"members": ["Ann|Bo|Cy", "Ann|Bo", "Cy|Di"]})
    >>> network = collabplex.select_ties(collabplex.read_teams(papers))
    >>> summary = collabplex.measure_structure(network).summary
    >>> summary[["actors", "ties", "mean_degree", "transitivity"]]
       actors  ties  mean_degree  transitivity
    0       4     3          2.5           0.6
    """
    if not isinstance(network, Bipartite):
        raise CollabplexError(f"`network` must be Bipartite, but is {type(network).__name__}.")
    tables = structure_tables(network.memberships, fits, threads, seed)
    return replace(tables, summary=tables.summary.assign(oversized_teams=network.oversized))


def structure_tables(
    memberships: Incidence,
    fits: FitRanges | Mapping[str, Any] | None = None,
    threads: int | None = None,
    seed: int = 1,
) -> StructureTables:
    """Do what `measure_structure` does, on a bare matrix of memberships.

    Parameters
    ----------
    memberships : scipy.sparse.csr_array
        A row for each tie and a column for each actor, with True where the actor is a member. No
        row or column may be empty.
    fits : dict, optional
        The range of k for each fit.
    threads : int, optional
        The number of threads.
    seed : int
        The seed of the configuration model's networks.

    Returns
    -------
    StructureTables

    Examples
    --------
    >>> two_pairs = sparse.csr_array([[True, True, False], [False, True, True]])
    >>> structure_tables(two_pairs).summary["giant_component"].item()
    3
    """
    _check_memberships(memberships)
    fit_ranges = validated(FitRanges, fits or {}, name="fits")
    cores = cores_to_use(threads)
    if threads is None:
        cores = min(cores, structure_workers(most_links(memberships)))
    whole = _measure(memberships, {}, fit_ranges, seed, cores)
    dominant = dominant_ties(memberships, fit_ranges, cores, whole.summary.iloc[0].to_dict())
    if not dominant.any():
        return _side_by_side(whole, whole, memberships, dominant)
    # Unless the fits know that the sizes were cut off, they take the cut for a steeper tail.
    ends = {"actors_per_tie": int(row_counts(memberships)[dominant].min()) - 1}
    rest = _measure(without(memberships, dominant), ends, fit_ranges, seed, cores)
    return _side_by_side(whole, rest, memberships, dominant)


def _measure(
    memberships: Incidence, ends: Mapping[str, int], ranges: FitRanges, seed: int, cores: int
) -> StructureTables:
    """Make the tables of one set of ties, whose distributions were cut off at `ends`."""
    structure = Structure.of(memberships, cores)
    curves, samples = structure.curves(), structure.samples()
    mixing, null_curves = mixing_tables(memberships, ranges, seed, cores)
    tails = tail_table(samples, ends)
    exponents, fit_lines = exponent_tables(curves, samples, ends, ranges, tails, mixing)
    return StructureTables(
        summary=pd.DataFrame([structure.summary()]),
        curves=pd.concat(
            pd.DataFrame({"curve": name, **curve, "fitted": well_filled(curve)})
            for name, curve in curves.items()
        ),
        exponents=exponents,
        fit_lines=fit_lines,
        mixing=mixing,
        tails=tails,
        reference_curves=null_curves.assign(fitted=well_filled(null_curves)),
    )


def _side_by_side(
    whole: StructureTables, rest: StructureTables, memberships: Incidence, dominant: Mask
) -> StructureTables:
    """Add to the tables of the `whole` network what the `rest` has without the `dominant` ties."""
    sizes = row_counts(memberships)
    summary = whole.summary.assign(
        assortativity_small_teams=Projection.onto_columns(
            memberships[sizes <= SMALL_TEAM]
        ).assortativity(),
        note=dominance_note(memberships),
        oversized_teams=0,
        dominant_teams=int(dominant.sum()),
        dominant_size=pd.array([sizes[dominant].min() if dominant.any() else None], "Int64"),
        dominant_link_fraction=link_fraction(memberships, dominant),
        **{f"{name}_without_dominant": rest.summary[name] for name in _SWAYED},
    )
    exponents = whole.exponents.assign(
        value_without_dominant=rest.exponents["value"],
        value_without_dominant_low=rest.exponents["low"],
        value_without_dominant_high=rest.exponents["high"],
    )
    sets = {"all": whole, "without_dominant": rest} if dominant.any() else {"all": whole}
    references = {"configuration": whole.reference_curves[whole.curves.columns]}
    if dominant.any():
        references["without_dominant"] = rest.curves
    return replace(
        whole,
        summary=summary,
        exponents=exponents,
        mixing=_labelled("teams", {name: own.mixing for name, own in sets.items()}),
        tails=_labelled("teams", {name: own.tails for name, own in sets.items()}),
        reference_curves=_labelled("reference", references),
    )


def _labelled(column: str, tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Stack tables, with each one's key in a first column."""
    return pd.concat(tables, names=[column]).reset_index(column).reset_index(drop=True)


def _check_memberships(memberships: Incidence) -> None:
    """Refuse a matrix that would be misread, such as one stored by column or with weights."""
    if not (sparse.issparse(memberships) and memberships.format == "csr"):
        raise CollabplexError(
            "`memberships` is a scipy.sparse.csr_array, such as `select_ties(teams).memberships`, "
            f"but got a {type(memberships).__name__}."
        )
    if (memberships.data != 1).any():
        raise CollabplexError("`memberships` must store only entries that are True or 1.")
    if not (memberships.nnz and row_counts(memberships).all() and column_counts(memberships).all()):
        raise CollabplexError(
            "`memberships` needs a member in every team (row), and a team for every actor (column)."
        )
