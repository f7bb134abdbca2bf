"""The team assembly model."""

from dataclasses import dataclass

import numpy as np

from collabplex._core.arrays import Ints, Mask
from collabplex.models.bipartite.model import TWENTIETHS, Model, parameter


@dataclass(frozen=True)
class TeamAssembly(Model):
    """Team assembly: incumbents bring in those with whom they have worked before.

    If the previous seat of the tie went to an incumbent, the next incumbent is, with probability
    q, one of their collaborators, drawn per link. Otherwise, or if all those collaborators are
    already in the tie, every incumbent is equally likely.

    Parameters
    ----------
    q : float
        The probability of repeating a collaboration.

    References
    ----------
    Guimerà, Uzzi, Spiro and Amaral, Science 308, 697 (2005), as stated by Peltomäki and Alava,
    J. Stat. Mech. P01010 (2006).

    Examples
    --------
    >>> from collabplex.models.bipartite import Template
    >>> grown = TeamAssembly(q=0.9).grow(Template(sizes=[4], ties=50, p_new=0.2))
    >>> grown.shape[0], grown.nnz
    (50, 200)
    """

    name = "team_assembly"
    title = "team assembly"
    label = "team assembly"
    description = (
        "A seat goes to an actor picked at random. If the seat before did not go to a newcomer, "
        "then with chance q it goes instead to a collaborator of the actor on that seat."
    )

    q: float = parameter(0.9, symbol="q", latex="q", grid=TWENTIETHS, limits=(0, 1))

    def choose_members(self, starts: Ints, is_new: Mask, stream: np.random.Generator) -> Ints:
        from collabplex.models.team_growth import grow_team_assembly

        return grow_team_assembly(starts, is_new, float(self.q), stream)
