import math

import numpy as np
import pandas as pd
import pytest
from scipy.stats import t

from collabplex.calibration.curves import Response


def test_the_interval_is_students_prediction_interval():
    noise = np.linspace(-0.03, 0.03, 10)
    rows = [{"p_star": x, "ami": 0.5 * x + e} for x in np.linspace(0, 1, 6) for e in noise]
    # The scatter is a line of two coefficients through six points of nine degrees of freedom each.
    margin = t.ppf(0.975, 27) * noise.std(ddof=1) * math.sqrt(1.1) / 0.5
    interval = Response.of_sweep(pd.DataFrame(rows), "ami").interval(0.2)
    assert interval == pytest.approx((0.4 - margin, 0.4 + margin), abs=0.001)
