import json

import dumps
import pytest
from support import listed, read


@pytest.mark.parametrize("indent", [None, 2])
def test_openalex_pages(file, indent):
    crowd = [(f"A{i}", f"P {i}") for i in range(100)]
    works = [
        dumps.openalex_work(1, [(None, "X"), ("A1", "P 1")], ["Optics", "Plasma"]),
        dumps.openalex_work(2, [(None, "X"), ("A2", "P 2"), ("A9999999999", "?")], []),
        dumps.openalex_work(3, crowd, is_authors_truncated=True),
        dumps.openalex_work(4, []),
    ]
    path = file(json.dumps({"meta": {}, "results": works}, indent=indent), "page.json")
    teams, summary = read(path, format="openalex")
    assert listed(teams)["W1"] == ("1999-01-01", {"Optics", "Plasma"}, {"P 1"})
    assert teams.sizes.tolist() == [2, 3, 101]
    assert (summary["people"], summary["incomplete_teams"], summary["skipped_no_members"]) == (
        100,
        1,
        1,
    )
    assert read(path, format="openalex", level="field")[0].labels == ["Physics"]
    assert read(path, format="openalex", level="topic", topics="primary")[0].labels == ["On Optics"]
    assert list(listed(read(path, format="openalex", within="plasma")[0])) == ["W1"]
