"""An example of a new table. Copied to `studies/multiplex/`, this file is all that it takes."""

from typing import TYPE_CHECKING

from collabplex.studies.declarations import NETWORK, Column, Table

if TYPE_CHECKING:
    import pandas as pd

    from collabplex.networks.multiplex import LayeredTeams

LARGEST_TEAMS = Table(
    name="largest_teams",
    title="Largest teams",
    caption="The size of the largest team on each layer.",
    columns={**NETWORK, "layer": Column("Layer", "Layer"), "size": Column("Size", "$n$", 0)},
    measure=f"{__name__}:largest_teams",
)


def largest_teams(layers: "LayeredTeams") -> "pd.DataFrame":
    """Find the size of the largest team on each layer."""
    import pandas as pd

    sizes = layers.memberships.sum(axis=1)
    largest = [sizes[chosen].max() for chosen in layers.on_layer]
    return pd.DataFrame({"layer": layers.names, "size": largest})
