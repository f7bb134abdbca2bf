import contextlib
import csv
import io
import itertools
import random
import unicodedata

import dumps
import networkx as nx
import numpy as np
import pyarrow as pa
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from invented import invent_teams, write_table
from support import listed, memberships_of, read

from collabplex.errors import CollabplexError
from collabplex.measures.bipartite.structure import Structure
from collabplex.measures.multilayer.similarity import compare_labels
from collabplex.networks.graph import links, project
from collabplex.people.keys import person_keys
from collabplex.readers.delimited import Layout, parse_lines

cells = st.text(
    st.characters(categories=["L", "N", "P", "Sm"], exclude_characters="|\\[") | st.just(" "),
    min_size=1,
    max_size=8,
)
names = cells.map(lambda cell: unicodedata.normalize("NFC", cell).strip()).filter(bool)
team_lists = st.lists(
    st.lists(st.integers(0, 15), min_size=1, max_size=6, unique=True), min_size=1, max_size=20
)


@given(
    st.lists(st.sets(names, min_size=2, max_size=4), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
)
def test_any_table_that_the_csv_module_writes_comes_back(tmp_path_factory, teams, separator):
    text = io.StringIO()
    rows = [(i, "|".join(sorted(team))) for i, team in enumerate(teams)]
    csv.writer(text, delimiter=separator).writerows([("id", "members"), *rows])
    path = tmp_path_factory.mktemp("table") / "t.csv"
    path.write_bytes(text.getvalue().encode())
    found, _ = read(path, names="exact", list_separator="|")
    assert [team[2] for team in listed(found).values()] == teams


@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_a_row_is_parsed_alike_in_regular_and_in_ragged_blocks(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(("x", *row) for row in rows)
    regular = text.getvalue().splitlines(keepends=True)
    for lines in (regular, [*regular, "a short row"]):
        [parsed] = parse_lines(iter(lines), Layout(separator, 3, [1, 2]), "the file")
        found = list(zip(*(column.to_pylist() for column in parsed.columns), strict=True))
        assert found[: len(rows)] == [(a.lstrip(" "), b.lstrip(" ")) for a, b in rows]
        assert parsed.numbers.tolist() == list(range(1, len(lines) + 1))


@given(st.text(max_size=20), st.sampled_from(["exact", "folded", "initial"]))
@example("Jr", "initial")
def test_spaces_around_a_name_never_change_its_key(name, mode):
    assert len(person_keys(pa.array([f" {name}  ", name]), mode).unique()) == 1


@given(team_lists)
def test_the_projection_links_just_those_who_share_a_team(teams):
    people = sorted(set(itertools.chain(*teams)))
    expected = {
        tuple(sorted(map(people.index, pair)))
        for team in teams
        for pair in itertools.combinations(team, 2)
    }
    memberships = memberships_of(teams)
    assert links(project(memberships)).tolist() == sorted(map(list, expected))
    summary = Structure.of(memberships).summary()
    assert summary["transitivity"] == pytest.approx(
        nx.transitivity(nx.Graph(expected))
    ) or np.isnan(summary["transitivity"])
    assert not abs(summary["assortativity"]) > 1 + 1e-9


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=2, max_size=40))
def test_similarity_is_symmetric_bounded_and_blind_to_numbering(pairs):
    a, b = np.array(pairs).T
    scores = compare_labels(a, b)
    assert compare_labels(5 - b, a) == pytest.approx(scores, nan_ok=True, abs=1e-9)
    assert not (scores.nmi < 0 or scores.nmi > 1 + 1e-9 or scores.ami > scores.nmi + 1e-9)


def write_edges(path, teams):
    path.write_text("".join(f"{t.fields[0]} {t.number} {t.number + 1} 1\n" for t in teams))


SAMPLES = {
    "table": ("t.tsv", write_table),
    "edges": ("t.edges", write_edges),
    "aps": ("aps", dumps.write_aps_xml),
    "imdb-lists": ("imdb", dumps.write_imdb_lists),
    "imdb-tsv": ("imdb", dumps.write_imdb_tsv),
    "arxiv": ("a.json", dumps.write_arxiv),
    "openalex": ("openalex", dumps.write_openalex),
}


def mutated(content, rng):
    place = rng.randrange(len(content))
    junk = rng.choice(
        [b"", b"\t", b"\n", b'"', b"\xff", b"\0", b"<", b"null", b"-", b"\r", rng.randbytes(3)]
    )
    return content[:place] + junk + content[place + rng.choice([0, 1, 1, 8, 200, 10**9]) :]


@pytest.mark.parametrize("form", SAMPLES)
def test_a_mangled_file_is_read_with_counts_that_add_up_or_is_refused(form, tmp_path, rounds=25):
    name, write = SAMPLES[form]
    write(tmp_path / name, list(invent_teams(400)))
    files = sorted(path for path in tmp_path.rglob("*") if path.is_file())
    rng = random.Random(0)
    outcomes = 0
    for _ in range(rounds):
        path = rng.choice(files)
        with dumps.xopen(path, "rb") as file:
            original = file.read()
        for content in (mutated(original, rng), original):
            with dumps.xopen(path, "wb", threads=0) as file:
                file.write(content)
            if content is not original:
                with contextlib.suppress(CollabplexError):
                    outcomes += len(read(tmp_path / name, format=form)[0]) <= 401
    assert outcomes
