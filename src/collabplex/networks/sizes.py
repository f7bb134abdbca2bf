"""Team sizes: the user's limit, our own, and a warning where a few large teams dominate."""

import numpy as np
import pyarrow as pa

from collabplex._core.arrays import Mask
from collabplex._core.incidence import Incidence, row_counts
from collabplex.errors import CollabplexError
from collabplex.settings.networks import TeamFilter
from collabplex.teams import Teams

MAX_PROJECTED_TEAM = 6_000
SMALL_TEAM = 10
"""Measures that large teams sway are also given for the teams up to this size."""


def eligible_teams(teams: Teams, limits: TeamFilter) -> Mask:
    """Mark the teams that lie within the period and are no larger than `max_team_size`."""
    return teams.within(limits) & (teams.sizes <= (limits.max_team_size or np.inf))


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


def most_links(memberships: Incidence) -> int:
    """Give an upper bound on the links of the projection, without building it."""
    sizes, people = row_counts(memberships), memberships.shape[1]
    return min(int((sizes * (sizes - 1)).sum()), people * (people - 1)) // 2


def dominance_note(memberships: Incidence) -> str:
    """Word a warning if the largest hundredth of the teams make over half of the links."""
    sizes = np.sort(row_counts(memberships))[::-1]
    links = np.cumsum(sizes * (sizes - 1) // 2)
    few = int(np.searchsorted(links, links[-1] / 2, side="right")) + 1
    if sizes[min(few, len(sizes)) - 1] <= SMALL_TEAM or few > max(len(sizes) / 100, 1):
        return ""
    teams, make = ("One team", "makes") if few == 1 else (f"{few:,} teams", "make")
    return (
        f"{teams} of {sizes[few - 1]:,} or more members {make} "
        f"{links[few - 1] / links[-1]:.0%} of the links, which sways every measure; "
        "`max_team_size` leaves such teams out."
    )
