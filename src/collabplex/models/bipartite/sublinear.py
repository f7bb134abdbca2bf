"""Sublinear preferential attachment, with triad formation."""

from dataclasses import dataclass

import numpy as np

from collabplex._core.arrays import Ints, Mask
from collabplex.models.bipartite.model import TENTHS, TWENTIETHS, Model, parameter


@dataclass(frozen=True)
class Sublinear(Model):
    """Sublinear preferential attachment, with triad formation.

    An existing actor takes a seat with probability proportional to max(k, 1)^alpha, where the
    degree k counts repeated links. The floor of 1 lets those who have only worked alone return.

    Once a tie has an existing actor, each further one is, with probability p_tf, a collaborator
    of the previous existing actor instead, drawn per link. If all those collaborators are already
    in the tie, the weights decide.

    Parameters
    ----------
    alpha : float
        The exponent of attachment: 0 is uniform and 1 is linear. It may be from -20 to 20, beyond
        which the weights could overflow.
    p_tf : float
        The probability of triad formation.

    References
    ----------
    Peltomäki and Alava, J. Stat. Mech. P01010 (2006).

    Examples
    --------
    Without newcomers, the founders of the first tie take every seat:

    >>> from collabplex.models.bipartite import Template
    >>> Sublinear(alpha=0.75, p_tf=0.9).grow(Template(sizes=[3], ties=50, p_new=0)).shape
    (50, 3)
    """

    name = "sublinear"
    title = "sublinear attachment"
    label = "sublinear"
    description = (
        "A seat goes to an actor with a chance that grows with their degree k as k^α. With chance "
        "p_TF it goes instead to a collaborator of the last one picked, which makes the measured α "
        "higher than the α that is set."
    )

    alpha: float = parameter(0.75, symbol="α", latex=r"\alpha", grid=TWENTIETHS, limits=(-20, 20))
    p_tf: float = parameter(0.0, symbol="p_TF", latex="p_{TF}", grid=TENTHS, limits=(0, 1))

    def choose_members(self, starts: Ints, is_new: Mask, stream: np.random.Generator) -> Ints:
        from collabplex.models.team_growth import grow_sublinear

        return grow_sublinear(starts, is_new, float(self.alpha), float(self.p_tf), stream)
