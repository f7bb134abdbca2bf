import numpy as np
import pytest

from collabplex.measures.fitting.binning import binned_distribution, binned_mean


def test_a_distribution_is_divided_by_the_whole_numbers_in_each_bin():
    curve = binned_distribution(np.array([0, 1, 4, 5, 5, 10, 11, 12]))
    assert curve["value"].tolist() == pytest.approx([1 / 8, 3 / 8 / 2, 3 / 8 / 3])


def test_bins_by_hand():
    curve = binned_mean(np.array([0, 1, 1, 4, 5, 5, 9]), np.array([7, 1, 3, 1, 2, 6, np.nan]))
    np.testing.assert_allclose(curve, [[1, 2, 2, 1, 1], [14 / 3, 3, 3, 4, 5]])
