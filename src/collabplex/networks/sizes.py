"""Team sizes: the user's limit, and ours."""

import numpy as np
import pyarrow as pa

from collabplex.arrays import Mask
from collabplex.errors import CollabplexError
from collabplex.settings.networks import Network
from collabplex.teams import Incidence, Teams, row_counts

MAX_PROJECTED_TEAM = 6_000


def eligible_teams(teams: Teams, network: Network) -> Mask:
    """The teams within the network's period and `max_team_size`."""
    return teams.within(network) & (teams.sizes <= (network.max_team_size or np.inf))


def check_projectable(memberships: Incidence, ids: pa.Array) -> None:
    """Refuse a team whose links, and their triangles, would swamp the run."""
    sizes = row_counts(memberships)
    largest = int(sizes.argmax())
    if (size := int(sizes[largest])) > MAX_PROJECTED_TEAM:
        raise CollabplexError(
            f"Team {ids[largest].as_py()!r} would link {size:,} people by "
            f"{size * (size - 1) // 2:,} links; the limit is {MAX_PROJECTED_TEAM:,} people. "
            "Set `max_team_size` to leave such teams out."
        )
