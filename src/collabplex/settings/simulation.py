"""The settings of the simulations."""

import itertools
from typing import Annotated

from pydantic import Field, field_validator

from collabplex.settings.fields import OneOrMore, Settings

MIN_LINKED_NODES = 100
"""With fewer nodes linked on both layers, a pair is too small to judge."""
MAX_M = 10
SPARSEST = 3
"""The lowest mean degree that rounds to m = 2, the sparsest that the growth model can be."""
TOO_DENSE = 2 * MAX_M + 1
"""The lowest mean degree that rounds to an m above `MAX_M`."""
MAX_NODES = 2_000_000


class DensityMap(Settings):
    """The grid of Fig. 6c."""

    m: Annotated[list[Annotated[int, Field(ge=2, le=20)]], OneOrMore, Field(min_length=1)] = [
        2,
        4,
        6,
        8,
        10,
    ]
    """Links per new node."""
    p_step: Annotated[float, Field(ge=0.01, le=1)] = 0.2
    """The step of p from 0 to 1."""
    realisations: Annotated[int, Field(ge=1, le=1000)] = 1
    """Duplexes grown for each cell."""

    @field_validator("p_step")
    @classmethod
    def _check_step(cls, step: float) -> float:
        if abs(round(1 / step) * step - 1) > 1e-6:
            raise ValueError(f"{step} does not divide 1; try 0.1, 0.2 or 0.25")
        return step


class Recovery(Settings):
    """The grid on which the target `recovery` plants parameters."""

    nodes: Annotated[list[Annotated[int, Field(ge=100, le=MAX_NODES)]], OneOrMore] = [
        300,
        1000,
        3000,
        20_000,
    ]
    """Nodes of a duplex, and ties of a bipartite network. Planted groups stop at 2,000."""
    m: Annotated[list[Annotated[int, Field(ge=2, le=MAX_M)]], OneOrMore] = [2, 3, 5, 8]
    """Links per new node."""
    p: Annotated[list[Annotated[float, Field(ge=0, le=1)]], OneOrMore] = [0.4, 0.6, 0.85]
    """Closure probabilities."""
    alpha: Annotated[list[Annotated[float, Field(ge=0, le=1.5)]], OneOrMore] = [0, 0.5, 0.75, 1]
    """Attachment exponents."""
    trials: Annotated[int, Field(ge=1, le=1000)] = 8
    """Duplexes for each cell up to 1,000 nodes, and fewer in proportion above. It scales the other
    trials too."""

    @property
    def cells(self) -> list[tuple[int, float]]:
        """Each (m, p)."""
        return [(m, p) for m in self.m for p in self.p]


class Simulation(Settings):
    """The size of the simulations."""

    nodes: Annotated[int, Field(ge=100, le=MAX_NODES)] = 20_000
    """Nodes of a simulated duplex. `p_star` uses the data's own number, up to this one."""
    realisations: Annotated[int, Field(ge=1, le=1000)] = 3
    """Duplexes grown for each point at `nodes`. The paper has 30."""
    interval_realisations: Annotated[int, Field(ge=10, le=1000)] = 10
    """Duplexes grown for each point of the curve that gives `p_star` and its interval."""
    map: DensityMap = DensityMap()
    """The grid of Fig. 6c."""
    recovery: Recovery = Recovery()
    """The grid of the target `recovery`."""

    def cells(self, sweep: str) -> list[tuple[int, float, int]]:
        """List each (m, p, realisation) of the sweep `model_grid` or `model_map`."""
        grid = DensityMap(m=[2], p_step=0.1, realisations=self.realisations)
        if sweep == "model_map":
            grid = self.map
        steps = round(1 / grid.p_step)
        ps = [step / steps for step in range(steps + 1)]
        return list(itertools.product(sorted(set(grid.m)), ps, range(grid.realisations)))
