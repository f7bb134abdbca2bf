"""Sharing work between cores, or between sweeps, changes no number."""

import invented
import pandas as pd
import pytest

import collabplex
from collabplex.calibration.duplex import P_STAR_MARKS
from collabplex.calibration.layer_store import LayerStore
from collabplex.calibration.paper import follow_paper
from collabplex.calibration.sweeps import sweep_p_star
from collabplex.errors import CollabplexError
from collabplex.models.triadic import DuplexModel
from collabplex.settings.simulation import Simulation


class CountingStore(LayerStore):
    def __init__(self, **settings):
        self.grown = 0
        super().__init__(self.count, **settings)

    def count(self, work, recipes):
        for recipe in recipes:
            self.grown += 1
            yield work(recipe)


@pytest.mark.parametrize(("room", "grown"), [(10**6, 10 + 6 + 10), (0, 30)])
def test_a_layer_is_shared_only_between_sweeps_that_would_grow_the_same(room, grown):
    store = CountingStore(room=room)
    # The second has the first's side 0. The third has its p but starts from another clique.
    for m, p in [((2, 2), (0.4, 0.6)), ((2, 2), (0.4, 0.9)), ((2, 3), (0.4, 0.6))]:
        sweep = (DuplexModel(200, m, p), P_STAR_MARKS, 1, range(2))
        pd.testing.assert_frame_equal(sweep_p_star(*sweep, store), sweep_p_star(*sweep))
    assert store.grown == grown


def test_worker_processes_give_the_same_tables(tmp_path, monkeypatch):
    monkeypatch.setattr("collabplex._core.costs.WORKER_SECONDS", 1e-6)
    invented.write_table(tmp_path / "teams.tsv", invented.invent_teams())
    teams = collabplex.read_teams(
        tmp_path / "teams.tsv", columns={"labels": "fields", "members": "authors"}
    )
    layers = collabplex.select_layers(teams, layers=teams.labels[:3])
    for table in (collabplex.compare_layers, collabplex.calibrate):
        pd.testing.assert_frame_equal(
            table(layers, threads=2), table(layers, threads=1), check_exact=True
        )
    with pytest.raises(CollabplexError, match="`threads` is 1 or more"):
        collabplex.compare_layers(layers, threads=0)


def test_the_papers_sweep_is_not_repeated_for_each_pair_once_the_store_is_full():
    store = CountingStore(room=0)
    for nmi in (0.5, 0.6):
        follow_paper({"linked_nodes": 300, "nmi": nmi}, 0.4, Simulation(nodes=300), 1, store)
    assert store.grown == 3 * 5
