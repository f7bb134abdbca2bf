"""The models of the bipartite paper. Each gives memberships, with ties in the order of growth.

Peltomäki and Alava, J. Stat. Mech. P01010 (2006); Guimerà, Uzzi, Spiro and Amaral, Science 308,
697 (2005); Ramasco, Dorogovtsev and Pastor-Satorras, Phys. Rev. E 70, 036106 (2004).
"""

from dataclasses import asdict, dataclass
from typing import ClassVar, Self

import numpy as np

from collabplex._core.arrays import Ints, Mask
from collabplex._core.incidence import Incidence, from_rows, row_counts
from collabplex._core.seeds import random_stream, random_words
from collabplex.models.configuration import rewire
from collabplex.models.team_growth import Rule, fill_seats


@dataclass(frozen=True)
class Template:
    """What the models take from the network that they mimic."""

    sizes: Ints
    ties: int
    p_new: float
    memberships: "Incidence | None" = None
    """Only the configuration model needs the network itself."""

    @classmethod
    def of(
        cls, memberships: Incidence, ties: int | None = None, p_new: float | None = None
    ) -> Self:
        """By default as many ties as the network has, and p_new = actors / memberships."""
        sizes = np.sort(row_counts(memberships))
        return cls(
            sizes, ties or len(sizes), p_new or memberships.shape[1] / memberships.nnz, memberships
        )

    def seats(self, stream: np.random.Generator) -> tuple[Ints, Mask]:
        """Each tie's size, and whether each seat goes to a newcomer."""
        sizes = stream.choice(self.sizes, self.ties).astype(np.int64)
        return sizes, random_words(stream, int(sizes.sum()), 1).ravel() < round(self.p_new * 2**32)


def cond_mat_template(ties: int = 49_000) -> Template:
    """The paper's cond-mat, from its Table 1 alone: p_new = 0.202, and sizes of 1 + a negative
    binomial with mean 1.94 and variance 3.55, which its three mean degrees imply.
    """
    success = 1.94 / 3.55
    draws = random_stream(0, "cond-mat").negative_binomial(
        1.94 * success / (1 - success), success, 10**6
    )
    return Template((1 + draws).astype(np.int8), ties, 0.202)


@dataclass(frozen=True)
class Model:
    """A rule for filling the seats that do not go to newcomers."""

    name: ClassVar[str]

    def grow(self, template: Template, seed: int = 1, realisation: int = 0) -> Incidence:
        """One realisation. All models get the same seats, which sharpens their comparison."""
        sizes, is_new = template.seats(random_stream(seed, "seats", realisation))
        return self.fill(sizes, is_new, self._stream(seed, realisation))

    def fill(self, sizes: Ints, is_new: Mask, stream: np.random.Generator) -> Incidence:
        """Ties of these sizes, with newcomers on these seats."""
        starts = np.append(0, np.cumsum(sizes))
        return from_rows(starts, fill_seats(starts, is_new, self._rule(), stream))

    def _rule(self) -> Rule:
        raise NotImplementedError

    def _stream(self, seed: int, realisation: int) -> np.random.Generator:
        return random_stream(seed, self.name, realisation, *asdict(self).values())


@dataclass(frozen=True)
class Sublinear(Model):
    """Weight max(k, 1)^alpha; with `p_tf`, a collaborator of the previous existing member."""

    name = "sublinear"
    alpha: float = 0.75
    p_tf: float = 0.0

    def _rule(self) -> Rule:
        return Rule(alpha=float(self.alpha), p_triad=float(self.p_tf))


@dataclass(frozen=True)
class TeamAssembly(Model):
    """A uniform incumbent; with `q`, a collaborator of an incumbent on the seat before."""

    name = "team_assembly"
    q: float = 0.9

    def _rule(self) -> Rule:
        return Rule(p_triad=float(self.q), newcomers_break_triads=True)


@dataclass(frozen=True)
class Ramasco(Model):
    """In proportion to the ties so far."""

    name = "ramasco"

    def _rule(self) -> Rule:
        return Rule(by_ties=True)


@dataclass(frozen=True)
class RamascoAging(Model):
    """As `Ramasco`, but past `q0` ties an actor outlives each with probability exp(-1 / tau)."""

    name = "ramasco_aging"
    q0: int = 10
    tau: float = 10.0

    def _rule(self) -> Rule:
        return Rule(by_ties=True, sure_ties=int(self.q0), tau=float(self.tau))


@dataclass(frozen=True)
class Configuration(Model):
    """The null model: the network's own degrees, and nothing else."""

    name = "configuration"

    def grow(self, template: Template, seed: int = 1, realisation: int = 0) -> Incidence:
        if template.memberships is None:
            raise ValueError("The configuration model needs a template made by Template.of.")
        return rewire(template.memberships, self._stream(seed, realisation))
