import pandas as pd

from collabplex.measures.bipartite.periods import default_periods


def test_default_periods_suit_the_span():
    def years(first, last):
        dates = pd.date_range(str(first), str(last), freq="MS").to_numpy().astype("datetime64[D]")
        return [start.year for start in default_periods(dates)]

    assert years(1998, 2003) == [1998, 1999, 2000, 2001, 2002, 2003]
    assert years(1950, 2004) == [1950, 1960, 1970, 1980, 1990, 2000]
