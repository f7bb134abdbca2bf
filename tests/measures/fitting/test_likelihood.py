import math

import numpy as np
import pytest
from scipy import optimize, stats

from collabplex.measures.fitting.likelihood import (
    Sample,
    fit_exponential,
    fit_power_tail,
    fit_stretched_exponential,
)
from collabplex.measures.fitting.tails import tail_start


def test_likelihood_fits_recover_planted_parameters():
    rng = np.random.default_rng(0)
    k = np.arange(1, 20_000)
    stretched = k**-0.5 * np.exp(-1.2 * k**0.5 / 0.5)
    for fit, values, truth in (
        (fit_power_tail, rng.zipf(2.5, 20_000), 2.5),
        (fit_exponential, rng.geometric(-math.expm1(-1 / 6), 20_000), 6),
        (fit_stretched_exponential, rng.choice(k, 20_000, p=stretched / stretched.sum()), 0.5),
    ):
        for k_max in (None, 15):
            found = fit(Sample.of(values, 2, k_max)).fit
            # Twice the 95% interval's half-width is four standard errors.
            assert abs(found.value - truth) < found.high - found.low < 0.6 * truth


def test_the_power_law_agrees_with_scipys_likelihood_and_finds_its_start():
    values = np.random.default_rng(0).zipf(2.2, 5000)
    best = optimize.minimize_scalar(lambda a: -stats.zipf.logpmf(values, a).sum(), bounds=(1.5, 4))
    assert fit_power_tail(Sample.of(values, 1)).fit.value == pytest.approx(best.x, abs=1e-4)
    tail = np.random.default_rng(0).zipf(2.2, 200_000)
    assert tail_start(np.concatenate([tail[tail >= 10], np.tile(np.arange(1, 10), 200)])) >= 10


def test_a_power_law_with_an_upper_end_agrees_with_scipys_likelihood():
    values = np.random.default_rng(0).zipf(2.2, 5000)
    in_range = values[values <= 8]
    best = optimize.minimize_scalar(
        lambda gamma: -stats.zipfian.logpmf(in_range, gamma, 8).sum(), bounds=(1.5, 4)
    )
    assert fit_power_tail(Sample.of(values, 1, 8)).fit.value == pytest.approx(best.x, abs=1e-4)
