"""A bipartite model in one file. Copied into `collabplex/models/bipartite/`, it joins the rest."""

import math
from dataclasses import dataclass

import numpy as np

from collabplex._core.arrays import Ints, Mask
from collabplex.models.bipartite.model import Model, parameter


@dataclass(frozen=True)
class Recency(Model):
    """A seat goes to an actor drawn uniformly from the members of the last `memory` ties."""

    name = "recency"
    title = "the recency model"
    label = "recency"
    description = "A seat goes to any actor who took part in one of the last M ties."

    memory: int = parameter(
        30, symbol="M", latex="M", grid=(3, 10, 30, 100, 300), limits=(1, math.inf)
    )

    def choose_members(self, starts: Ints, is_new: Mask, stream: np.random.Generator) -> Ints:
        members: list[int] = []
        actors = 0
        for tie in range(len(starts) - 1):
            free = sorted(set(members[starts[max(tie - self.memory, 0)] :]))
            for seat in range(starts[tie], starts[tie + 1]):
                if is_new[seat] or not free:
                    members.append(actors)
                    actors += 1
                else:
                    members.append(free.pop(stream.integers(len(free))))
        return np.array(members)
