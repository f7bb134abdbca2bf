"""The null model."""

from dataclasses import dataclass

from collabplex._core.incidence import Incidence
from collabplex.errors import CollabplexError
from collabplex.models.bipartite.model import Model
from collabplex.models.bipartite.template import Template


@dataclass(frozen=True)
class Configuration(Model):
    """The bipartite configuration model: the network's own degrees, and nothing else.

    Every tie keeps its size and every actor their number of ties. Actors swap seats at random,
    but never so that one sits twice in a tie, which in the long run makes all networks with these
    degrees equally likely. The model has no parameters. It needs a template made by `Template.of`,
    whose `ties` and `p_new` do not apply to it.

    References
    ----------
    Peltomäki and Alava, J. Stat. Mech. P01010 (2006).

    Examples
    --------
    >>> from scipy.sparse import csr_array
    >>> network = csr_array([[1, 1, 0, 0], [1, 0, 1, 0], [0, 0, 0, 1]], dtype=bool)
    >>> shuffled = Configuration().grow(Template.of(network))
    >>> shuffled.sum(axis=1).tolist(), shuffled.sum(axis=0).tolist()
    ([2, 2, 1], [2, 1, 1, 1])
    """

    name = "configuration"
    title = "the random null model"
    label = "configuration"
    description = (
        "The actors of the data swap seats at random. Every tie keeps its size, and every actor "
        "their number of ties."
    )
    copied_curves = ("actors_per_tie", "ties_per_actor")
    grows_in_time = False

    def grow(self, template: Template, seed: int = 1, realisation: int = 0) -> Incidence:
        """Shuffle the template's own network. The arguments are those of `Model.grow`."""
        from collabplex.models.configuration import rewire

        if template.memberships is None:
            raise CollabplexError("The configuration model needs a template made by Template.of.")
        return rewire(template.memberships, self._stream(seed, realisation))
