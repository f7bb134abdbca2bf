"""Ramasco's model of linear attachment, without and with aging."""

import math
from dataclasses import dataclass

import numpy as np

from collabplex._core.arrays import Ints, Mask
from collabplex.errors import CollabplexError
from collabplex.models.bipartite.model import Model, parameter


@dataclass(frozen=True)
class Ramasco(Model):
    """Ramasco's model: an actor takes a seat in proportion to their number of ties so far.

    With n seats in each tie, m of them for newcomers, the number of ties per actor has a
    power-law tail with exponent 2 + m / (n - m). The model has no parameters of its own.

    References
    ----------
    Ramasco, Dorogovtsev and Pastor-Satorras, Phys. Rev. E 70, 036106 (2004).

    Examples
    --------
    >>> from collabplex.models.bipartite import Template
    >>> grown = Ramasco().grow(Template(sizes=[3], ties=50, p_new=1 / 3))
    >>> grown.shape[0], grown.nnz
    (50, 150)
    """

    name = "ramasco"
    title = "Ramasco's model"
    label = "Ramasco"
    description = "A seat goes to an actor in proportion to their number of ties so far."

    def choose_members(self, starts: Ints, is_new: Mask, stream: np.random.Generator) -> Ints:
        from collabplex.models.team_growth import grow_ramasco

        return grow_ramasco(starts, is_new, q0=math.inf, survival=1.0, stream=stream)


@dataclass(frozen=True)
class RamascoAging(Model):
    """Ramasco's model with aging: careers end.

    An active actor takes a seat in proportion to their number of ties so far. Everyone stays
    active through their first q0 ties, and survives each further one with probability
    exp(-1 / tau). A finished career thus has q0 + 1 / (1 - exp(-1 / tau)) ties on average.

    Parameters
    ----------
    q0 : int
        The number of ties that every actor survives.
    tau : float
        The scale, in ties, on which careers end after that. It must be above 0.

    References
    ----------
    Ramasco, Dorogovtsev and Pastor-Satorras, Phys. Rev. E 70, 036106 (2004); Eq. 12 of Peltomäki
    and Alava, J. Stat. Mech. P01010 (2006).

    Examples
    --------
    With a tiny tau, every career ends with the first tie after q0:

    >>> from collabplex.models.bipartite import Template
    >>> grown = RamascoAging(q0=4, tau=0.001).grow(Template(sizes=[2], ties=50, p_new=0))
    >>> set(grown.sum(axis=0).tolist())
    {5}
    """

    name = "ramasco_aging"
    title = "Ramasco's model with aging"
    label = "Ramasco, aging"
    description = (
        "A seat goes to an active actor in proportion to their number of ties so far. "
        "Careers end about τ ties after the first q₀."
    )

    q0: int = parameter(
        10, symbol="q₀", latex="q_0", grid=(1, 2, 3, 5, 10, 20, 50, 100, 200), limits=(0, math.inf)
    )
    tau: float = parameter(
        10.0, symbol="τ", latex=r"\tau", grid=(1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500)
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.q0 != int(self.q0):
            raise CollabplexError(f"`q0` must be a whole number of ties, but got {self.q0}.")
        if self.tau <= 0:
            raise CollabplexError(f"`tau` must be above 0, but got {self.tau}.")

    def choose_members(self, starts: Ints, is_new: Mask, stream: np.random.Generator) -> Ints:
        from collabplex.models.team_growth import grow_ramasco

        return grow_ramasco(starts, is_new, float(self.q0), math.exp(-1 / self.tau), stream)
