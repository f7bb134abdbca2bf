"""A cache of grown layers, so that sweeps which need the same layer partition it only once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from collabplex._core.parallel import ParallelMap, map_in_process
from collabplex.measures.layers.clustering import mean_clustering
from collabplex.measures.layers.communities import Partition, find_communities
from collabplex.models.triadic import DuplexModel

MOST_KEPT_NODES = 10_000_000


class Layer(NamedTuple):
    """The measures of a grown layer that sweeps need. The graph itself is not kept."""

    partition: Partition
    clustering: float


class Recipe(NamedTuple):
    """Everything that determines one grown layer. `side` is 0 or 1, its place in the duplex."""

    model: DuplexModel
    side: int
    mark: float
    seed: int
    realisation: int

    def identity(self) -> tuple[float, ...]:
        """Return a key that is equal for recipes that give the same layer.

        The other layer's p has no effect, and its m matters only through the starting clique.
        """
        model, side = self.model, self.side
        parameters = (model.nodes, model.clique, model.m[side], model.p[side])
        return (*parameters, side, self.mark, self.seed, self.realisation)

    def realise(self) -> Layer:
        """Grow and measure the layer."""
        graph = self.model.grow_layer(self.side, self.mark, self.seed, self.realisation)
        return Layer(find_communities(graph, self.seed), mean_clustering(graph))


@dataclass(eq=False)
class LayerStore:
    """Grows layers with `parallel_map`, and caches them up to a total of `room` nodes."""

    parallel_map: ParallelMap = map_in_process
    room: int = MOST_KEPT_NODES
    _kept: dict[tuple[float, ...], Layer] = field(default_factory=dict)

    def layers(self, recipes: Sequence[Recipe]) -> Iterator[Layer]:
        """Yield the layer of each recipe, in order, growing only those that are not cached."""
        known = [self._kept.get(recipe.identity()) for recipe in recipes]
        missing = (recipe for recipe, layer in zip(recipes, known, strict=True) if layer is None)
        fresh = self.parallel_map(Recipe.realise, missing)
        for recipe, layer in zip(recipes, known, strict=True):
            if layer is None:
                layer = next(fresh)
                if recipe.model.nodes <= self.room:
                    self._kept[recipe.identity()] = layer
                    self.room -= recipe.model.nodes
            yield layer
