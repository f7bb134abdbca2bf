"""Tables of a bipartite network's structure, with the range and the interval of every fit."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from collabplex._core.arrays import Ints
from collabplex._core.costs import structure_workers
from collabplex._core.frames import Tables
from collabplex._core.incidence import Incidence, column_counts, row_counts
from collabplex._core.parallel import cores_to_use
from collabplex.errors import CollabplexError
from collabplex.measures.bipartite.structure import Projection, Structure
from collabplex.measures.fitting.likelihood import (
    Sample,
    fit_exponential,
    fit_power_tail,
    fit_stretched_exponential,
    tail_start,
)
from collabplex.measures.fitting.lines import FittedCurve, fit_line, well_filled
from collabplex.networks.bipartite import Bipartite
from collabplex.networks.sizes import SMALL_TEAM, dominance_note, most_links
from collabplex.settings.networks import FitRanges, Range
from collabplex.settings.validation import validated


class StructureTables(Tables):
    """The structure of one bipartite network, as `measure_structure` returns it.

    Attributes
    ----------
    summary : pandas.DataFrame
        One row, as in the paper's Table 1: ``actors``, ``ties``, ``mean_degree``,
        ``assortativity``, ``mean_clustering``, ``giant_fraction`` and more. A ``note`` warns if a
        few large teams make most of the links.
    curves : pandas.DataFrame
        A row for each logarithmic bin of each ``curve``: the distributions "ties_per_actor",
        "actors_per_tie", "degree" and "tie_degree", and "clustering", "annd" and "tie_annd" against
        the degree. A bin runs from ``k_min`` to ``k_max``, and has a ``count``, a mean ``k`` and a
        ``value``. ``fitted`` marks the bins that hold enough to enter a line fit.
    exponents : pandas.DataFrame
        A row for each fitted ``quantity``: its ``value``, its 95% interval from ``low`` to
        ``high``, and the fitted range from ``k_min`` to ``k_max``. Where no fit is possible, these
        are missing and ``note`` says why.
    fit_lines : pandas.DataFrame
        Points (``k``, ``value``) on the fitted function of each ``quantity``, for drawing.

    References
    ----------
    Peltomäki and Alava, J. Stat. Mech. P01010 (2006).
    """

    summary: pd.DataFrame
    curves: pd.DataFrame
    exponents: pd.DataFrame
    fit_lines: pd.DataFrame

    FILE_NAMES = {"summary": "networks"}


def measure_structure(
    network: Bipartite,
    fits: FitRanges | Mapping[str, Any] | None = None,
    threads: int | None = None,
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

    Parameters
    ----------
    network : Bipartite
        What `select_ties` or `grow_ties` returns.
    fits : dict, optional
        The range of k for each fit, as in a config: for example ``{"annd": (3, 100)}``.
    threads : int, optional
        The number of threads. By default a large network uses up to four. No result depends on it.

    Returns
    -------
    StructureTables
        The ``summary``, the binned ``curves``, their ``exponents``, and the ``fit_lines``.

    Raises
    ------
    CollabplexError
        If an argument is not one of the above, or the projection would have too many links.

    References
    ----------
    Peltomäki and Alava, J. Stat. Mech. P01010 (2006).

    Clauset, Shalizi and Newman, SIAM Rev. 51, 661 (2009).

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
    tables = structure_tables(network.memberships, fits, threads)
    return replace(tables, summary=tables.summary.assign(oversized_teams=network.oversized))


def structure_tables(
    memberships: Incidence,
    fits: FitRanges | Mapping[str, Any] | None = None,
    threads: int | None = None,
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
    structure = Structure.of(memberships, cores)
    curves = structure.curves()
    small = Projection.onto_columns(memberships[row_counts(memberships) <= SMALL_TEAM])
    remarks = {
        "assortativity_small_teams": small.assortativity(),
        "note": dominance_note(memberships),
    }
    fitted = _fit_curves(curves, structure.samples(), fit_ranges)
    exponents = pd.DataFrame(
        {"quantity": name, **found.fit._asdict(), "note": found.note}
        for name, found in fitted.items()
    )
    return StructureTables(
        summary=pd.DataFrame([structure.summary() | remarks]),
        curves=pd.concat(
            pd.DataFrame({"curve": name, **curve, "fitted": well_filled(curve)})
            for name, curve in curves.items()
        ),
        exponents=exponents.astype({"k_min": "Int64", "k_max": "Int64"}),
        fit_lines=_fit_lines(fitted),
    )


def _check_memberships(memberships: Incidence) -> None:
    """Refuse a matrix that would be misread, such as one stored by column or with weights."""
    if not (sparse.issparse(memberships) and memberships.format == "csr"):
        raise CollabplexError(
            "`memberships` is a scipy.sparse.csr_array, such as `select_ties(teams).memberships`, "
            f"but got a {type(memberships).__name__}."
        )
    if (memberships.data != 1).any():
        raise CollabplexError("Every entry that `memberships` stores must be True or 1.")
    if not (memberships.nnz and row_counts(memberships).all() and column_counts(memberships).all()):
        raise CollabplexError(
            "`memberships` needs a member in every team (row), and a team for every actor (column)."
        )


def _fit_curves(
    curves: Mapping[str, pd.DataFrame], samples: Mapping[str, Ints], ranges: FitRanges
) -> dict[str, FittedCurve]:
    """Make every fit. A gamma describes a decay, k^-gamma; slopes and betas keep their sign."""

    def tail(name: str, given: Range | None) -> Sample:
        k_min, k_max = given or (tail_start(samples[name]), None)
        return Sample.of(samples[name], k_min, k_max)

    degree = samples["degree"]
    stretched = ranges.degree_stretched
    sizes = tail("actors_per_tie", ranges.actors_per_tie)
    return {
        "ties_per_actor_gamma": _as_decay(
            fit_line(curves["ties_per_actor"], *ranges.ties_per_actor)
        ),
        "ties_per_actor_tail_gamma": fit_power_tail(
            tail("ties_per_actor", ranges.ties_per_actor_tail)
        ),
        "actors_per_tie_scale": fit_exponential(sizes),
        "actors_per_tie_tail_gamma": fit_power_tail(sizes),
        "degree_tail_gamma": fit_power_tail(tail("degree", ranges.degree_tail)),
        "degree_stretched_alpha": fit_stretched_exponential(
            Sample.of(degree, *stretched) if stretched else Sample.from_mode(degree)
        ),
        "clustering_slope": fit_line(curves["clustering"], *ranges.clustering),
        "annd_beta": fit_line(curves["annd"], *ranges.annd),
        "tie_degree_slope": fit_line(curves["tie_degree"], *ranges.tie_degree),
        "tie_annd_beta": fit_line(curves["tie_annd"], *ranges.tie_annd),
    }


def _fit_lines(fits: Mapping[str, FittedCurve]) -> pd.DataFrame:
    """Evaluate each fitted function at 40 points of its range, for drawing."""
    points = []
    for name, found in fits.items():
        if found.predict:
            ks = np.geomspace(found.fit.k_min, found.fit.k_max, 40)
            points += [(name, k, value) for k, value in zip(ks, found.predict(ks), strict=True)]
    return pd.DataFrame(points, columns=["quantity", "k", "value"])


def _as_decay(found: FittedCurve) -> FittedCurve:
    """Turn the slope of a line into the gamma of k^-gamma, by changing its sign."""
    fit = found.fit
    return found._replace(fit=fit._replace(value=-fit.value, low=-fit.high, high=-fit.low))
