import math

import pytest
from support import layered, read

from collabplex.calibration.duplex import links_per_node
from collabplex.measures.multilayer.pairs import measure_multiplex
from collabplex.settings.simulation import MAX_M


def as_layers(file, rows, **study):
    return layered(read(file("\n".join(["labels,members", *rows])))[0], **study)


def test_shared_links_by_hand(file):
    layers = as_layers(file, ["A|B,p|q|r", "A,p|q", "A,r|s", "B,r|s", "B,p|s"])
    pair = measure_multiplex(layers).pairs.iloc[0]
    assert (pair["shared_link_fraction"], pair["edge_overlap"]) == (3 / 5, 4 / 5)


@pytest.mark.parametrize("size", [21, 22])
def test_infomap_is_repeated_without_shared_teams_only_where_p_star_can_be_had(file, size):
    casts = ["|".join(f"p{cast}x{seat}" for seat in range(size)) for cast in range(3)]
    rows = [f"{label},{cast}" for label in "AB" for cast in casts]
    tables = measure_multiplex(as_layers(file, [*rows, "A|B,p0x0|p1x0"]))
    row = tables.exclusive.iloc[0]
    assert row["mean_degree_linked_a"] == size - 1
    assert math.isnan(row["ami_seed_sd"]) == (links_per_node(size - 1) > MAX_M) == (size == 22)
    assert tables.pairs["ami_seed_sd"].item() == 0
