"""Files that went through pandas, numpy or Python's `json` before they were read."""

import json

import dumps
import numpy as np
import pandas as pd
import pytest
from support import listed, read

from collabplex.errors import CollabplexError


@pytest.mark.parametrize("number_format", ["%.1f", "%.18e"])
def test_ids_saved_as_floats_still_meet_their_names_and_activity(file, number_format):
    file("layerID layerLabel\n1 Optics\n", "net/x_layers.txt")
    file("nodeID nodeLabel\n1.0 Bex\n120.0 Cor\n", "net/x_nodes.txt")
    path = file("1 120\n", "net/x_activity.txt").with_name("x_multiplex.edges")
    np.savetxt(path, [[1, 1, 120, 0.5], [1, 120, 3, 2]], number_format)
    assert listed(read(path, format="edges")[0]) == {
        "1 1 120": ("NaT", {"Optics"}, {"Bex", "Cor"}),
        "1 120 120": ("NaT", {"Optics"}, {"Cor"}),
        "1 120 3": ("NaT", {"Optics"}, {"Cor", "3"}),
    }


def test_other_ids_with_a_point_stay_as_written(file):
    ids = ["1.1", "1.10", "1.5e+00", "007", "9007199254740993.0", "9007199254740992.0"]
    teams, _ = read(file("".join(f"1 a {node}\n" for node in ids), "x.edges"), format="edges")
    assert set(teams.people["key"].to_pylist()) == {"a", *ids}


@pytest.mark.parametrize("indent", [None, 2])
def test_arxiv_papers_saved_as_one_list(file, indent):
    lines = [
        dumps.arxiv_record(number, "", [["Bex", "A.", ""], [name, "", ""]])
        for number, name in [(1, "Cor"), (2, "Dun")]
    ]
    text = json.dumps(list(map(json.loads, lines)), indent=indent)
    assert listed(read(file(text, "a.json"), format="arxiv")[0]) == {
        "0704.0001": ("1999-01-04", {"hep-ph"}, {"A. Bex", "Cor"}),
        "0704.0002": ("1999-01-04", {"hep-ph"}, {"A. Bex", "Dun"}),
    }
    with pytest.raises(CollabplexError, match=r"a\.json is cut short"):
        read(file(text[:-9], "a.json"), format="arxiv")


@pytest.mark.parametrize("year", [2003.0, "2003"])
def test_openalex_numbers_saved_as_floats_or_text(file, year):
    work = dumps.openalex_work(1, [("A1", "Bex")], publication_year=year, is_authors_truncated=1.0)
    teams, _ = read(file(json.dumps(work), "works.jsonl"), format="openalex")
    assert listed(teams) == {"W1": ("2003-01-01", {"Optics"}, {"Bex"})}
    assert teams.sizes.tolist() == [2]


def test_openalex_dates_in_another_spelling_are_refused(file):
    work = dumps.openalex_work(1, [("A1", "Bex")], publication_date="03/04/1999")
    with pytest.raises(CollabplexError, match=r"dates of 1 works.*1999-01-31"):
        read(file(json.dumps(work), "works.jsonl"), format="openalex")


@pytest.fixture
def film_of(file):
    def read_film(year):
        header = "tconst\ttitleType\tstartYear\tgenres\n"
        file(f"{header}tt1\tmovie\t{year}\tCrime\n", "title.basics.tsv")
        cast = file("tconst\tnconst\tcategory\ntt1\tnm1\tactor\n", "title.principals.tsv")
        return listed(read(cast.parent, format="imdb-tsv")[0])["tt1"]

    return read_film


@pytest.mark.parametrize("year", ["2002.0", "2,002", "2.002", "2 002", "2002-01-01"])
def test_imdb_years_in_another_spelling(film_of, year):
    assert film_of(year) == ("2002-01-01", {"Crime"}, {"nm1"})


@pytest.mark.parametrize("year", ["", "NA", "\\N", "19??"])
def test_imdb_years_that_are_unknown(film_of, year):
    assert film_of(year)[0] == "NaT"


def test_imdb_years_that_cannot_be_read_are_refused(film_of):
    with pytest.raises(CollabplexError, match=r"title\.basics\.tsv.*tt1: 'soon' is no year"):
        film_of("soon")


@pytest.mark.parametrize("kind", ["float32", "float64"])
def test_parquet_floats_are_whole_numbers_unless_they_lost_digits(tmp_path, kind):
    table = pd.DataFrame({"id": [7, 7, 8], "year": [2002, 2002, None], "members": [1, 2, 2]})
    table.astype(kind).to_parquet(tmp_path / "t.parquet")
    assert listed(read(tmp_path / "t.parquet")[0]) == {
        "7": ("2002-01-01", set(), {"1", "2"}),
        "8": ("NaT", set(), {"2"}),
    }
    table.assign(id=table["id"] + 2**60).astype(kind).to_parquet(tmp_path / "t.parquet")
    with pytest.raises(CollabplexError, match="too large to hold every digit"):
        read(tmp_path / "t.parquet")
