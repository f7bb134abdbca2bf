import math

import numpy as np
import pandas as pd
import pytest
from scipy.stats import linregress, t

from collabplex.measures.fitting.lines import fit_line


def test_the_power_law_fit_agrees_with_scipy_and_skips_thin_bins():
    k = np.array([1.0, 2, 4, 8, 16, 32])
    value = 3 * k**0.7 * np.random.default_rng(0).lognormal(0, 0.1, 6)
    curve = pd.DataFrame({"k": k, "value": value, "count": [9] * 5 + [4], "k_min": k, "k_max": k})
    line = linregress(np.log(k[:5]), np.log(value[:5]))
    margin = t.ppf(0.975, 3) * line.stderr
    expected = (line.slope, line.slope - margin, line.slope + margin, 1, 16)
    assert fit_line(curve).fit == pytest.approx(expected)
    assert math.isnan(fit_line(curve[:2]).fit.value)
