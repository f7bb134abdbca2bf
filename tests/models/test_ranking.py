"""Distances and scores, on curves small enough to work out by hand."""

import math

import numpy as np
import pytest

from collabplex.calibration.ranking import DISTANCE_CURVES, Bins, distance, misfit


def curves(values, counts=(99, 99, 99)):
    bins = Bins(np.array([1, 2, 3]), np.array(counts), np.array(values, float))
    return dict.fromkeys(DISTANCE_CURVES, bins)


def test_distance_is_the_root_mean_square_of_log_ratios_in_well_filled_bins():
    data = curves([1, 1, 1], counts=[20, 20, 19])
    assert distance(data, curves([1e3, 1e-4, 1e9]), "annd") == pytest.approx(math.sqrt(25 / 2))


def test_a_tail_that_only_one_side_has_counts_against_a_distribution():
    short, long = curves([1, 1, 0], counts=[99, 99, 0]), curves([1, 1, 1], counts=[99, 0, 99])
    assert distance(short, long, "degree") == pytest.approx(math.sqrt(8 / 3))


def test_the_score_is_the_distance_less_the_scatter_in_quadrature():
    # Three realisations lie 1, 2 and 3 decades from the data, on three of the five ranked curves.
    scores = misfit(curves([1] * 3), [curves([10**decades] * 3) for decades in (1, 2, 3)])
    mean, deviation, scatter, scatter_deviation = 0.6 * np.array([2, 1, 4 / 3, math.sqrt(1 / 3)])
    assert (scores["distance"], scores["scatter"]) == pytest.approx((mean, scatter))
    assert math.hypot(scores["score"], scatter) == pytest.approx(mean)
    assert math.hypot(scores["score_high"], scatter) == pytest.approx(mean + deviation)
    assert scores["score_low"] == 0

    further = misfit(curves([1e-8] * 3), [curves([10**decades] * 3) for decades in (1, 2, 3)])
    low = math.hypot(further["score_low"], scatter + scatter_deviation)
    assert low == pytest.approx(0.6 * 10 - deviation)
