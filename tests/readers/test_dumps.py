import csv
import gzip
import itertools
import json
import shutil

import dumps
import pandas as pd
import pytest
from invented import STUDIED, invent_teams, write_table
from support import layered, listed, read

from collabplex.errors import CollabplexError
from collabplex.measures.layers.summary import partition_layers, summarise_layers
from collabplex.measures.multilayer.pairs import compare_layers
from collabplex.readers import files
from collabplex.readers.formats.aps import release, xml_files

TEAMS = list(invent_teams())
WRITERS = {
    "aps xml": ("aps", dumps.write_aps_xml, "aps", ["2*", "1*", "6*", "8*"]),
    "aps json": ("aps", dumps.write_aps_json, "aps.zip", ["2*", "1*", "6*", "8*"]),
    "imdb-lists": ("imdb-lists", dumps.write_imdb_lists, "imdb", dumps.GENRES),
    "imdb-tsv": ("imdb-tsv", dumps.write_imdb_tsv, "imdb", dumps.GENRES),
    "arxiv": ("arxiv", dumps.write_arxiv, "arxiv.json.gz", dumps.ARCHIVES),
    "openalex": ("openalex", dumps.write_openalex, "openalex", dumps.SUBFIELDS),
}


def members(teams):
    return [team[2] for team in listed(teams).values()]


def tables(teams, labels, **study):
    multiplex = layered(teams, layers=dict(zip(STUDIED, labels, strict=False)), **study).multiplex()
    return pd.concat(
        [summarise_layers(multiplex), compare_layers(multiplex, partition_layers(multiplex))]
    )


@pytest.fixture
def table_teams(tmp_path):
    write_table(tmp_path / "t.tsv", TEAMS)
    return read(
        tmp_path / "t.tsv", columns={"date": "date", "labels": "fields", "members": "authors"}
    )[0]


@pytest.mark.parametrize("small_blocks", [False, True])
@pytest.mark.parametrize("form", WRITERS)
def test_every_format_gives_the_tables_of_the_plain_table(
    form, small_blocks, table_teams, tmp_path, monkeypatch
):
    if small_blocks:
        monkeypatch.setattr(files, "BLOCK_BYTES", 4000)
        monkeypatch.setattr(xml_files, "BLOCK_BYTES", 4000)
        monkeypatch.setattr(release, "JSON_FILES_PER_BATCH", 100)
    name, write, path, labels = WRITERS[form]
    teams, summary = read(write(tmp_path / path, TEAMS), format=name, threads=1 + small_blocks)
    assert (summary["teams"], summary["people"]) == (len(TEAMS), len(table_teams.people))
    assert summary["memberships"] == table_teams.memberships.nnz
    assert summary["skipped_damaged"] == 0
    study = {"max_team_size": 3, "since": 1993, "until": 2002}
    expected = tables(table_teams, STUDIED, **study)
    pd.testing.assert_frame_equal(tables(teams, labels, **study), expected, check_exact=True)


@pytest.mark.parametrize("form", ["aps xml", "imdb-lists", "imdb-tsv", "openalex"])
def test_a_folder_can_stay_zipped(form, tmp_path):
    name, write, path, _ = WRITERS[form]
    folder = write(tmp_path / path, TEAMS[:50])
    zipped = shutil.make_archive(tmp_path / "download", "zip", tmp_path, path)
    assert listed(read(zipped, format=name)[0]) == listed(read(folder, format=name)[0])


@pytest.mark.parametrize("unpacked", [False, True])
@pytest.mark.parametrize(
    ("form", "inside"),
    [
        ("aps xml", "aps/PRC.xml"),
        ("aps json", "aps.zip"),
        ("imdb-lists", "imdb/actresses.list.gz"),
        ("imdb-lists", "imdb/genres.list.gz"),
        ("imdb-tsv", "imdb/title.principals.tsv.gz"),
        ("arxiv", "arxiv.json.gz"),
        ("openalex", "openalex/data/works/updated_date=2024-01-01/part_000.gz"),
    ],
)
def test_a_file_cut_short_is_an_error_that_names_it(form, inside, unpacked, tmp_path):
    name, write, path, _ = WRITERS[form]
    write(tmp_path / path, TEAMS)
    content = (tmp_path / inside).read_bytes()
    if unpacked and inside.endswith(".gz"):
        content = gzip.decompress(content)
        content = gzip.compress(content[: content.index(b"\n", len(content) // 2) + 12])
    else:
        content = content[: len(content) * 3 // 4]
    (tmp_path / inside).write_bytes(content)
    with pytest.raises(CollabplexError, match=f"{inside}.*cut short"):
        read(tmp_path / path, format=name)


@pytest.mark.parametrize(
    ("form", "named"),
    [
        *itertools.permutations(["aps", "arxiv", "openalex"], 2),
        ("arxiv", "table"),
        ("aps", "edges"),
    ],
)
def test_a_file_in_another_format_is_recognised(form, named, file):
    contents = {
        "aps": xml(article("1", ["Bex"])),
        "arxiv": dumps.arxiv_record(1, "", []),
        "openalex": json.dumps(dumps.openalex_work(1, [])),
    }
    with pytest.raises(CollabplexError, match=f"data.json is not .*looks like `{form}`"):
        read(file(contents[form], "data.json"), format=named)


def article(doi, *groups, codes=("21.60.Cs",), extra=""):
    body = "".join(
        "<authgrp>"
        + "".join(
            f"<author><givenname>A.</givenname><surname>{n}</surname></author>" for n in group
        )
        + "</authgrp>"
        for group in groups
    )
    pacs = "".join(f"<pacscode>{code}</pacscode>" for code in codes)
    issue = '<issue printdate="1994-03-00"/>'
    return f'<article doi="10.1103/{doi}">{issue}{body}{extra}<pacs>{pacs}</pacs></article>\n'


def xml(*articles, prolog=""):
    return f"{prolog}<articles>\n{''.join(articles)}</articles>\n"


def test_aps_groups_codes_and_dates(file):
    related = "<related><authgrp><author><surname>Else</surname></author></authgrp></related>"
    text = xml(
        article("a", ["Bex"], ["Cor"], [], codes=["2160Cs"], extra=related),
        article("b", ["Bex"], ["Dun", "ZORP Collaboration"], ["Elm"], codes=["05.45.-a", "tba"]),
    )
    teams, summary = read(file(text, "PRC.xml"), format="aps")
    assert listed(teams)["10.1103/a"] == ("1994-03-01", {"21.60.Cs"}, {"A. Bex", "A. Cor"})
    assert teams.sizes.tolist() == [2, 3]
    assert (summary["collaborations"], summary["malformed_codes"]) == (1, 1)
    assert layered(teams, layers={"N": "2*", "G": "0*"}).on_layer.tolist() == [[1, 0], [0, 1]]
    with pytest.raises(CollabplexError, match="No label matches '5"):
        layered(teams, layers={"N": "2*", "P": "5*"})


def test_aps_name_parts_markup_and_encoding(file):
    author = (
        "<author><givenname>Ilse</givenname><middlename>K.</middlename><middlename>T.</middlename>"
        "<surname>V<b>á</b>rn&ouml;k\n</surname><suffix>Jr.</suffix></author>"
    )
    text = xml(article("a", extra=author), prolog='<?xml version="1.0" encoding="ISO-8859-1"?>')
    teams, _ = read(file(text.encode("latin-1"), "PRC.xml"), format="aps")
    assert members(teams) == [{"Ilse K. T. Várnök Jr."}]


@pytest.mark.parametrize(
    ("sound", "broken"), [("</authgrp>", "</author></authgrp>"), ("</article>", ""), ("Bex", "B&x")]
)
def test_aps_one_damaged_article_leaves_the_others_whole(file, caplog, sound, broken):
    articles = [article(f"n{i}", ["Bex", "Cor"]) for i in range(1000)]
    articles[500] = articles[500].replace(sound, broken)
    _, summary = read(file(xml(*articles), "PRL.xml"), format="aps")
    assert (summary["teams"], summary["memberships"], summary["skipped_damaged"]) == (999, 1998, 1)
    assert "10.1103/n500" in caplog.text
    with pytest.raises(CollabplexError, match=r"PRL\.xml: 1 of 50 records"):
        read(file(xml(*articles[460:510]), "PRL.xml"), format="aps")


def test_aps_expands_no_entity_that_the_file_defines(file):
    secret = file("Secret", "secret.txt")
    laughs = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))
    prolog = (
        f'<!DOCTYPE articles [<!ENTITY out SYSTEM "{secret.as_uri()}"><!ENTITY e0 "ha">{laughs}]>'
    )
    articles = [article(i, [name]) for i, name in enumerate(["&out;", "&e12;", *["Bex"] * 300])]
    teams, summary = read(file(xml(*articles, prolog=prolog), "PRC.xml"), format="aps")
    assert (teams.people["name"].to_pylist(), summary["skipped_damaged"]) == (["A. Bex"], 2)


@pytest.fixture
def physh_release(file):
    people = [{"type": "Person", "firstname": "A.", "surname": name} for name in "BCDEFGHIJ"]
    junior = {"name": "I.\u2009K. Varnok, Jr.", "firstname": "I.\u2009K.", "surname": "Varnok"}
    disciplines = ["0213a5a0-0742-43f3-804b-3ccea08a13c0", "2fffffff-new"]
    disciplines += [{"id": "419d860e-ce5c-42f1-b6ad-4dee9f4fbf60", "label": "Statistical Physics"}]
    record = {
        "id": "10.1103/PhysRevC.1",
        "authors": [*people, junior, {"type": "Collaboration", "name": "ZORP"}],
        "classificationSchemes": {"physh": {"disciplines": disciplines}},
    }
    return file(json.dumps({"data": [record]}), "release/PRC/1.json").parents[1]


def test_aps_json_people_and_disciplines(physh_release):
    teams, _ = read(physh_release, format="aps")
    assert teams.sizes.tolist() == [10]
    assert "I. K. Varnok Jr." in members(teams)[0]
    assert teams.labels == [
        "Nuclear Physics",
        "PhySH 2fffffff-new",
        "Statistical Physics & Thermodynamics",
    ]
    with pytest.raises(CollabplexError, match=r"No article .* has a PACS code.*'Nuclear Physics'"):
        layered(teams, layers={"N": "2*", "P": "1*"})


def test_aps_codes_from_a_table(physh_release, file):
    table = file("DOI;PACS1;PACS2\nhttps://doi.org/10.1103/PHYSREVC.1;21.60.-n, 5.4;1238Mh\nx;1;\n")
    teams, summary = read(physh_release, format="aps", pacs=table)
    assert teams.labels[:3] == ["05.40", "12.38.Mh", "21.60.-n"]
    assert summary["unmatched_in_pacs"] == 1


CAST = """\
Bex, Al (I)\t\tPaper Moons (????) (V) {{SUSPENDED}}
\t\t\tFerry (1999/II)  (uncredited)  [Pilot (archive footage)]  <2>
\t\t\t"Dock Nine" (1998) {(1998-07-13)}
\t\t\tOld Reels (1950)  (as Al) (archive footage: 1940)

Bex, Al (II)\tFerry (1999/II)  [A\x85B]
\t\t\t"Dock Nine" (1998) {(1999-07-14)}
\t\t\tFerry (1999/II) (VG)  (voice)
\t\t\tLost (2001) {{SUSPENDED}}

-Zé\t\t\tBrief (????/II)
"""


@pytest.fixture
def imdb_lists(file):
    def write(cast=CAST, line_end="\n"):
        contents = {
            "actors": cast,
            "actresses": "",
            "genres": "Ferry (1999/II)\t\tAction\nFerry (1999/II) (VG)\tCrime\n"
            "Brief (????/II)\tShort\n",
            "movies": '"Dock Nine" (1998) {(1999-07-14)}\t1999\nBrief (????/II)\t\t????\n',
        }
        for name, content in contents.items():
            text = dumps.list_header(name) + content + dumps.list_footer(name)
            path = file(text.replace("\n", line_end).encode("latin-1"), f"imdb/{name}.list")
        return path.parent

    return write


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_imdb_lists_keep_cinema_films_by_default(imdb_lists, line_end):
    teams, summary = read(imdb_lists(line_end=line_end), format="imdb-lists")
    assert listed(teams) == {
        "Brief (????/II)": ("NaT", {"Short"}, {"-Zé"}),
        "Ferry (1999/II)": ("1999-01-01", {"Action"}, {"Bex, Al (I)", "Bex, Al (II)"}),
    }
    skipped = [summary[f"skipped_{why}"] for why in ("title_kind", "suspended", "credit_kind")]
    assert (summary["records"], skipped) == (9, [4, 1, 1])


def test_imdb_lists_settings(imdb_lists):
    def ids(**settings):
        return listed(read(imdb_lists(), format="imdb-lists", **settings)[0])

    assert list(ids(title_kinds="episode").values()) == [
        ("1998-01-01", set(), {"Bex, Al (I)"}),
        ("1999-01-01", set(), {"Bex, Al (II)"}),
    ]
    assert list(ids(title_kinds=["film", "game"], suspended=True, skip_notes=[])) == [
        *(
            "Ferry (1999/II)",
            "Ferry (1999/II) (VG)",
            "Lost (2001) {{SUSPENDED}}",
            "Old Reels (1950)",
        )
    ]
    assert ids(skip_notes="uncredited")["Ferry (1999/II)"][2] == {"Bex, Al (II)"}


def test_imdb_credits_below_a_damaged_name_go_to_no_one(imdb_lists, caplog):
    sound = "".join(f"P, {i}\tFilm {i} (2000)\n\n" for i in range(400))
    cast = sound + "Cor, Di Ferry (1999)\n\t\t\tStray (2000)\n\nDun, Ed\tNo year\n"
    teams, summary = read(imdb_lists(cast), format="imdb-lists")
    assert (len(teams), summary["skipped_damaged"]) == (400, 3)
    assert "Cor, Di" in caplog.text


def test_imdb_wrong_or_missing_files(imdb_lists, file):
    folder = imdb_lists()
    (folder / "actresses.list").unlink()
    with pytest.raises(CollabplexError, match=r"actresses\.list\.gz is missing"):
        read(folder, format="imdb-lists")
    assert len(read([folder / "actors.list"], format="imdb-lists")[0]) == 2
    principals = file(gzip.compress(b"tconst\tordering\tnconst\tcategory\n"), "x/actors.list.gz")
    with pytest.raises(CollabplexError, match=r"actors\.list\.gz.*looks like `imdb-tsv`"):
        read(principals.parent, format="imdb-lists")


def test_imdb_tsv(file):
    basics = [
        "tconst titleType primaryTitle originalTitle isAdult startYear endYear minutes genres",
        r'tt10000001 movie "Ferry "Ferry 0 1999 \N 92 Action,Crime',
        r"tt0000002 short NA NA 0 \N \N \N \N",
        r"tt0000003 tvSeries S S 0 2000 \N \N Crime",
    ]
    credits = [
        *("tt10000001 nm1000001 actor", "tt10000001 nm10000012 actress", "tt10000001 nm3 self"),
        *(
            "tt10000001 nm4 director",
            "tt10000001 nm5 archive_footage",
            "tt10000001 nm1000001 actor",
        ),
        *("tt0000002 nm6 actor", "tt0000003 nm6 actor", "tt0000009 nm6 actor"),
    ]
    principals = ["tconst ordering nconst category job characters"]
    principals += [credit.replace(" ", " 1 ", 1) + r' \N ["\"A"]' for credit in credits]
    names = ["nconst primaryName birthYear", r"nm1000001 NA \N", r"nm10000012 Cor \N"]
    for name, rows in {
        "title.basics": basics,
        "title.principals": principals,
        "name.basics": names,
    }.items():
        folder = file("\n".join(rows).replace(" ", "\t"), f"imdb/{name}.tsv").parent
    teams, summary = read(folder, format="imdb-tsv")
    assert listed(teams) == {
        "tt0000002": ("NaT", set(), {"nm6"}),
        "tt10000001": ("1999-01-01", {"Action", "Crime"}, {"NA", "Cor"}),
    }
    skipped = [summary[f"skipped_{why}"] for why in ("credit_kind", "title_kind", "unknown_title")]
    assert skipped == [3, 1, 1]
    assert "casts are partial" in summary["note"]
    others, _ = read(folder, format="imdb-tsv", credits=["self", "director"])
    assert members(others) == [{"nm3", "nm4"}]


@pytest.mark.parametrize(
    ("parsed", "people", "counted"),
    [
        ([["The ZORP Collaboration", "", ""], ["Bex", "A.", ""]], {"A. Bex"}, "collaborations"),
        ([["Dun", "E.", ""], ["team", "the YIP", ""]], {"E. Dun"}, "collaborations"),
        (
            [["al.", "A. Bex et", ""], ["al", "A. Cor et", ""]],
            {"A. Bex", "A. Cor"},
            "incomplete_teams",
        ),
        (
            [[word, "", ""] for word in (".", ":", "Observatory", "III", "Sudha")],
            {"Sudha"},
            "stray_words",
        ),
        ([["Cor", "A. P. Bex T. E.", ""]], {"A. P. Bex", "T. E. Cor"}, "repaired_names"),
        ([["Bex", "; A.", ""], ["Cor", "and D.", ""]], {"A. Bex", "D. Cor"}, "repaired_names"),
        (
            [["Bex,", "Al B.", "Jr"], ["Cor", "C. -P.", "", "CERN"]],
            {"Al B. Bex Jr.", "C.-P. Cor"},
            "teams",
        ),
        (
            [["~Ram\\'ırez", "S.", ""], ["Han", "The Anh", ""]],
            {"S. Ramírez", "The Anh Han"},
            "teams",
        ),
    ],
)
def test_arxiv_repairs(file, parsed, people, counted):
    teams, summary = read(file(dumps.arxiv_record(1, "", parsed), "a.json"), format="arxiv")
    assert members(teams) == [people]
    assert summary[counted] >= 1


def test_arxiv_dates_cross_lists_repeats_and_a_vanished_et_al(file, caplog):
    record = dumps.arxiv_record(
        10, "A. Bex, et\n al", [["Bex", "A.", ""]], "cond-mat hep-ph", "Wed, 31 Dec 2003"
    )
    older = record.replace("2009-10-31", "2008-01-01").replace('["Bex"', '["Old"')
    others = "".join(dumps.arxiv_record(i, "", [["Cor", "D.", ""]]) for i in range(11, 200))
    path = file(f"{older}\n{record}{{broken\n{others}", "a.json")
    teams, summary = read(path, format="arxiv")
    assert listed(teams)["0704.0010"] == ("2003-12-31", {"cond-mat", "hep-ph"}, {"A. Bex"})
    assert (teams.sizes[0], summary["skipped_duplicate"], summary["skipped_damaged"]) == (2, 1, 1)
    assert "line 4" in caplog.text
    assert listed(read(path, format="arxiv", cross_lists=False)[0])["0704.0010"][1] == {"cond-mat"}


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


EDGES = "1 1 2 0.5\n1 2 3 1\n1 3 2 1\n2 1 3 2\n2 10 10 1\n"


@pytest.mark.parametrize(
    "text",
    [
        EDGES,
        "\ufeff# comment\r\n\r\n" + EDGES.replace(" ", "\t").replace("\n", "\r\n"),
        "layerID nodeID nodeID weight\n" + EDGES.replace(" ", "   "),
        "My network\n\nLayer;Source;Target;Weight\n" + EDGES.replace(" ", ";").replace(".", ","),
        '"1","1","2"\n"1","2","3"\n1, 3, 2\n2,1,3\n2,10,10\n',
    ],
)
def test_edges_with_their_names_and_isolated_nodes(file, text):
    file("layerID layerLabel\n1 Cosmic rays\n2 Detector\n", "net/x_layers.txt")
    file("nodeID nodeLabel nodeX\n1 Bex 0.5\n2 Cor 0.1\n", "net/x_nodes.txt")
    file("1 10\n2 2\n", "net/x_activity.txt")
    path = file(text, "net/x_multiplex.edges")
    for given in (path, path.parent):
        teams, summary = read(given, format="edges")
        table = summarise_layers(layered(teams).multiplex())
        rows = table[["layer", "nodes", "edges", "isolated"]].to_numpy().tolist()
        assert rows == [["Cosmic rays", 4, 2, 1], ["Detector", 4, 1, 2]]
        assert teams.people["name"].to_pylist() == ["Bex", "10", "Cor", "3"]
        assert summary["skipped_duplicate"] == 1


@pytest.mark.parametrize(
    "text",
    [
        "1 1 2 1 1\n",
        "1 2\n",
        '1 2 " 1\n',
        "source,target,layer\n1,2,1\n",
        "weight,target,source,layer\n0.5,2,1,1\n",
        "layer,weight,source,target\n1,0.5,1,2\n",
        "node1,node2,layer\n1,2,1\n",
        "-,-,-\n1,1,2\n",
    ],
)
def test_edges_in_another_layout_are_refused(file, text):
    with pytest.raises(CollabplexError, match="layer, node, node"):
        read(file(text, "x.edges"), format="edges")


def test_edges_with_spaces_inside_quotes(file):
    teams, _ = read(
        file('"Cosmic rays" "Al" "Di"\n"Cosmic rays" Di Ed\n', "x.edges"), format="edges"
    )
    assert (teams.labels, members(teams)) == (["Cosmic rays"], [{"Al", "Di"}, {"Di", "Ed"}])


@pytest.mark.parametrize("text", ['1 a b "1\n1 b c\n1 c d 1"\n', '"1 a b"\n"1 b c"\n"1 c d"\n'])
def test_stray_quotes_in_an_edge_list_harm_no_line(file, text):
    teams, _ = read(file(text, "x.edges"), format="edges")
    assert members(teams) == [{"a", "b"}, {"b", "c"}, {"c", "d"}]


def saved_by_pandas(table, path):
    if "startYear" in table:
        table = table.astype({"startYear": float})
    table.to_csv(path, sep="\t")


RESAVED = {
    "pandas": saved_by_pandas,
    "R": lambda table, path: table.to_csv(path, sep="\t", index=False, quoting=csv.QUOTE_ALL),
    "by hand": lambda table, path: path.write_bytes(
        b"Filtered in May\r\r"
        + table.replace({"movie": "Movie ", "actor": "ACTOR"})
        .rename(columns=str.upper)
        .to_csv(sep="\t", index=False, lineterminator="\t\r")
        .encode()
        + b"\t" * len(table.columns)
    ),
}


@pytest.mark.parametrize("how", RESAVED)
def test_imdb_tsv_gives_the_same_after_being_saved_again(tmp_path, how):
    published = dumps.write_imdb_tsv(tmp_path / "published", list(invent_teams())[:40])
    (resaved := tmp_path / "resaved").mkdir()
    for path in published.iterdir():
        table = pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, na_values="\\N")
        RESAVED[how](table, resaved / path.stem)
    clean, again = (read(folder, format="imdb-tsv")[0] for folder in (published, resaved))
    assert len(clean) == 40
    assert listed(again) == listed(clean)


def test_aps_dates_in_another_spelling_are_refused(file):
    article = {"id": "10.1103/PhysRev.1", "date": "03/04/1999", "authors": [{"name": "Al Bex"}]}
    with pytest.raises(CollabplexError, match=r"dates of 1 articles.*1999-01-31"):
        read(file(json.dumps(article), "article.json"), format="aps")
