"""Grown layers with their communities, each worked out once where several sweeps need it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from collabplex._core.parallel import ParallelMap, map_in_process
from collabplex.measures.layers.clustering import mean_clustering
from collabplex.measures.layers.communities import Partition, find_communities
from collabplex.models.triadic import DuplexModel

MOST_KEPT_NODES = 10_000_000


class Layer(NamedTuple):
    """What is kept of a grown layer."""

    partition: Partition
    clustering: float


class Recipe(NamedTuple):
    """All that a layer depends on."""

    model: DuplexModel
    side: int
    mark: float
    seed: int
    realisation: int

    def identity(self) -> tuple[float, ...]:
        """The other side's p does not matter, and its m only through the clique."""
        model = self.model
        return (model.nodes, model.clique, model.m[self.side], model.p[self.side], *self[1:])

    def realise(self) -> Layer:
        """Grow and measure the layer."""
        graph = self.model.grow_layer(*self[1:])
        return Layer(find_communities(graph, self.seed), mean_clustering(graph))


@dataclass(eq=False)
class LayerStore:
    """Works layers out by `parallel_map`, and keeps them while it has `room`, in nodes."""

    parallel_map: ParallelMap = map_in_process
    room: int = MOST_KEPT_NODES
    _kept: dict[tuple[float, ...], Layer] = field(default_factory=dict)

    def layers(self, recipes: Sequence[Recipe]) -> Iterator[Layer]:
        """The layer of each recipe, in their order."""
        known = [self._kept.get(recipe.identity()) for recipe in recipes]
        missing = (recipe for recipe, layer in zip(recipes, known, strict=True) if not layer)
        fresh = self.parallel_map(Recipe.realise, missing)
        for recipe, layer in zip(recipes, known, strict=True):
            if not layer:
                layer = next(fresh)
                if recipe.model.nodes <= self.room:
                    self._kept[recipe.identity()] = layer
                    self.room -= recipe.model.nodes
            yield layer
