"""Each source's export is read with its path alone."""

import contextlib
import itertools
import logging
import random
from datetime import date

import exports
import pytest
from exports import EXPORTS, Paper, Person
from support import listed, members, read

from collabplex.errors import CollabplexError

AL, DI, ED = Person(11, "Al Ben", "Bex"), Person(12, "Di", "Cör"), Person(13, "Ed", "van Dun")
PAPERS = [
    Paper(1, date(2020, 7, 14), "Reefs, Shoals & Tides", ["Physics, Applied", "Biology"], [AL, DI]),
    Paper(2, date(2001, 4, 3), "Waves", ["Biology"], [ED, AL, DI]),
    Paper(3, date(1999, 12, 1), "Waves", ["Physics, Applied"], [ED]),
]
KEYS = {11: "bex a", 12: "cor d", 13: "vandun e"}
TEXTS = [name for name in EXPORTS if not name.endswith("xlsx")]


def content(teams):
    """Each team's date, labels and people, whether they go by ids or by names."""
    keys = teams.people["key"].to_pylist()
    people = [KEYS[int(key[-2:])] if key[-1].isdigit() else key for key in keys]
    return sorted(
        (
            day,
            sorted(map(str.lower, labels)),
            sorted(people[i] for i in teams.memberships[[row]].indices),
        )
        for row, (day, labels, _) in enumerate(listed(teams).values())
    )


def expected(name, papers=PAPERS):
    _, has_days, labels = EXPORTS[name]
    return sorted(
        (
            str(paper.day if has_days else paper.day.replace(month=1, day=1)),
            sorted(map(str.lower, paper.fields if labels == "fields" else [paper.journal])),
            sorted(KEYS[one.id] for one in paper.authors),
        )
        for paper in papers
    )


def written(name, papers=PAPERS):
    return EXPORTS[name][0](papers)


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_needs_no_settings_and_no_ending(file, name, caplog):
    caplog.set_level(logging.INFO)
    for path in (file(written(name), name), file(written(name), "download")):
        assert content(read(path, names="initial")[0]) == expected(name)
    assert f"{name} is " in caplog.messages[0]
    assert "3 records" in caplog.messages[0]


SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "utf-16": lambda text: text.encode("utf-16"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "no last line end": str.rstrip,
    "spaces": lambda text: text.replace("\n", " \n"),
    "title": lambda text: "My search of 2 January\n" + text,
    "upper case": str.upper,
    "lower case": str.lower,
}


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("form", SAVED)
def test_each_way_of_saving_gives_the_same_teams(file, name, form):
    if "json" in name and form in ("title", "upper case"):
        pytest.skip("The result would not be JSON.")
    path = file(SAVED[form](written(name).lstrip("\ufeff")), name)
    assert content(read(path, names="initial")[0]) == expected(name)


@pytest.mark.parametrize("name", EXPORTS)
def test_a_record_in_two_files_counts_once(file, name):
    file(written(name, PAPERS[:2]), f"search/1{name}")
    folder = file(written(name, PAPERS[1:]), f"search/2{name}").parent
    file("Authors\nExported for the review.\n", "search/notes.txt")
    teams, summary = read(folder, names="initial")
    assert (content(teams), summary["records"]) == (expected(name), 4)


@pytest.mark.parametrize(
    "name", [name for name in EXPORTS if name not in ("pop.csv", "papers.jsonl")]
)
def test_sources_share_records_by_doi_and_people_by_name(file, name):
    paths = [file(written(name, PAPERS[:2]), name), file(exports.pubmed(PAPERS[1:]), "other.csv")]
    for order, names in ((paths, "folded"), (paths[::-1], None)):
        teams, summary = read(order, names=names)
        assert (sorted(teams.sizes), summary["people"]) == ([1, 2, 3], 3)
        assert summary["skipped_duplicate"] == 1


@pytest.mark.parametrize("names", list(itertools.combinations(EXPORTS, 2)), ids="+".join)
def test_any_two_exports_can_be_read_together(file, names):
    parts = zip(names, (PAPERS[:1], PAPERS[1:]), strict=True)
    teams, summary = read(
        [file(written(name, papers), name) for name, papers in parts], names="folded"
    )
    assert (sorted(teams.sizes), summary["people"], summary["unlabelled_teams"]) == (
        [1, 2, 3],
        3,
        0,
    )


def test_copies_from_another_source_leave_the_ids_and_add_their_labels(file):
    twins = [PAPERS[0]._replace(authors=[AL, AL._replace(id=14)])]
    teams, summary = read([file(exports.scopus(twins)), file(exports.wos_text(twins), "w.txt")])
    assert (summary["names"], summary["people"], len(teams.labels)) == ("ids", 2, 3)


def test_abstracts_that_share_a_doi_stay_apart(file):
    for write in (exports.wos_text, exports.ris):
        text = write(PAPERS).replace("Tarn.2", "Tarn.1")
        assert len(read([file(text, "a.txt"), file(text, "b.txt")])[0]) == 3


@pytest.mark.parametrize(
    "name", [name for name in TEXTS if name not in ("papers.enw", "wos_tabs.txt")]
)
def test_a_file_that_is_cut_short_is_refused(file, name):
    text = written(name)
    with pytest.raises(CollabplexError, match="cut short"):
        read(file(text[: text.rindex("van Dun") + 3], name))


@pytest.mark.parametrize("name", TEXTS)
def test_damage_gives_a_result_or_a_plain_error(file, name):
    rng, whole, teams = random.Random(1), written(name).encode(), []
    for _ in range(25):
        start = rng.randrange(len(whole))
        noise = bytes(rng.choices(b'\n\t ,;|"{}[]\\@%-.0\xc3\x01\x02', k=rng.randrange(4)))
        with contextlib.suppress(CollabplexError):
            teams.append(
                len(read(file(whole[:start] + noise + whole[start + rng.randrange(9) :], name))[0])
            )
    assert 1 <= min(teams) <= max(teams) <= 4


@pytest.mark.parametrize("name", ["wos.txt", "papers.ris", "papers.bib", "pubmed.csv"])
def test_another_encoding_names_the_setting(file, name):
    path = file(written(name).lstrip("\ufeff").replace(r"{\"o}", "ö").encode("cp1252"), name)
    with pytest.raises(CollabplexError, match="`encoding`"):
        read(path)
    assert content(read(path, encoding="cp1252", names="initial")[0]) == expected(name)


@pytest.mark.parametrize("name", ["wos.txt", "papers.ris", "pubmed.nbib", "papers.bib"])
def test_records_may_span_blocks(file, name, monkeypatch):
    monkeypatch.setattr("collabplex.readers.files.BLOCK_BYTES", 40)
    assert content(read(file(written(name), name), names="initial")[0]) == expected(name)


@pytest.mark.parametrize("separator", [None, ","])
@pytest.mark.parametrize("age", [2018, 2020, 2023])
def test_scopus_shows_people_by_name_whatever_separator_is_set(file, age, separator):
    teams, _ = read(file(exports.scopus(PAPERS[:1], age)), list_separator=separator)
    names = {2018: {"Bex, A.B.", "Cör, D."}, 2020: {"Bex A.B.", "Cör D."}}
    shown = names.get(age, {"Bex, Al Ben", "Cör, Di"})
    assert listed(teams) == {"2-s2.0-1": ("2020-01-01", {"Reefs, Shoals & Tides"}, shown)}


@pytest.mark.parametrize("given", [{}, {"members": "Author(s) ID"}])
def test_columns_that_are_left_out_are_still_found(file, given):
    teams, _ = read(
        file(exports.scopus(PAPERS[1:2])), columns={"labels": "Author Keywords", **given}
    )
    people = {"Bex, Al Ben", "Cör, Di", "van Dun, Ed"}
    assert listed(teams) == {"2-s2.0-2": ("2001-01-01", {"Biology"}, people)}


def test_columns_may_name_tags_and_paths_into_json(file):
    teams, _ = read(
        file(exports.wos_text(PAPERS), "w.txt"), columns={"members": "au", "labels": "SO"}
    )
    assert (members(teams)[0], teams.labels) == (
        {"Bex, AB", "Cör, D"},
        ["Reefs, Shoals & Tides", "Waves"],
    )
    path = file(exports.json_lines(PAPERS), "p.jsonl")
    teams, _ = read(path, columns={"members": "authors.name", "team": "externalIds.DOI"})
    assert listed(teams)["10.5555/Tarn.3"][2] == {"Ed van Dun"}


def test_scopus_rows_may_have_more_funding_texts_than_the_header(file):
    text = 'Authors,Funding Text 1,Year,EID\n"Bex A., Cor D.",a,b,2001,2-s2.0-1\n'
    text += "Dun E.,a,2002,2-s2.0-2\n"
    assert [(team, day) for team, (day, _, _) in listed(read(file(text))[0]).items()] == [
        ("2-s2.0-1", "2001-01-01"),
        ("2-s2.0-2", "2002-01-01"),
    ]


def test_pubmed_takes_only_names_with_initials_for_people(file):
    lists = [
        "Bex M, Madu, Cor T Jr; Reefs, Shoals, and Tides (RST) Trial; ZORP, Dun E.",
        "Tarn Trial.",
    ]
    text = "PMID,Authors,Journal/Book\n" + "".join(
        f'{i},"{cell}",J\n' for i, cell in enumerate(lists, 1)
    )
    teams, summary = read(file(text))
    assert members(teams) == [{"Bex M", "Madu", "Cor T Jr", "Dun E"}]
    assert (summary["collaborations"], summary["skipped_no_members"]) == (3, 1)


def test_openalex_counts_placeholder_ids_and_cut_lists(file):
    nobody, crowd = (
        Person(9999999999, "No", "One"),
        [Person(100 + i, "Wei", "Bex") for i in range(100)],
    )
    papers = [PAPERS[0]._replace(authors=[AL, nobody]), PAPERS[1]._replace(authors=crowd)]
    teams, summary = read(file(exports.openalex(papers, new=True)))
    assert (teams.sizes.tolist(), summary["people"], summary["incomplete_teams"]) == (
        [2, 101],
        101,
        1,
    )


def test_old_and_new_openalex_files_share_their_ids(file):
    paths = [
        file(exports.openalex(PAPERS[:2]), "a.csv"),
        file(exports.openalex(PAPERS[1:], True), "b.csv"),
    ]
    _, summary = read(paths)
    assert (summary["teams"], summary["people"], summary["names"]) == (3, 3, "ids")


def test_web_of_science_has_early_access_groups_and_anonymous_records(file):
    text = (
        "PT J\nAU Bex, A\n   Cor, D\nCA Tarn Trial\nSO WAVES\nEA SEP 2023\nUT WOS:1\nER\n"
        "PT J\nAU [Anonymous]\nPY 2020\nUT WOS:2\nER\n"
        "PT J\nAU BEX, A\nAF Bex, A.\nPD WIN\nPY 2019\nUT WOS:3\nER\n"
    )
    teams, summary = read(file(text, "savedrecs.txt"))
    assert [(day, len(people)) for day, _, people in listed(teams).values()] == [
        ("2023-09-01", 2),
        ("2019-01-01", 1),
    ]
    assert [summary[name] for name in ("people", "collaborations", "placeholders")] == [2, 1, 1]


def test_a_name_may_wrap_in_ris(file):
    text = "TY  - JOUR\nA1  - van der\n  Quill, Otto\nA1  - Bex, A.; Cor, D.\n"
    text += "Y1  - 2001///\nKW  - a\nb\nER  -\n"
    teams, _ = read(file(text, "p.ris"), columns={"labels": "KW"})
    assert list(listed(teams).values()) == [
        ("2001-01-01", {"a", "b"}, {"van der Quill, Otto", "Bex, A.", "Cor, D."})
    ]


def test_bibtex_has_macros_braces_and_comments(file):
    text = r"""% A comment
@String{wav = "Waves"}
@comment{nothing}
@Book(a, Author = "Al V\'arnok AND {Reefs and Tides Trial} and {van Dun}, Jr., Ed and others",
  JOURNAL = wav # { and Rays}, year = 2001, month = apr, year = 2002)
@proceedings{b, editor = {Vash, Tom}}
@article{ c,
Author = {Cor, Di},
Abstract = {We leave \{a brace} open, {here},
Year = {2003},
}
"""
    teams, summary = read(file(text, "p.bib"))
    assert sorted(listed(teams).values()) == [
        ("2001-04-01", {"Waves and Rays"}, {"Al Várnok", "van Dun, Jr., Ed"}),
        ("2003-01-01", set(), {"Cor, Di"}),
    ]
    assert [
        summary[name] for name in ("collaborations", "incomplete_teams", "skipped_no_members")
    ] == [1, 1, 1]


def test_json_may_be_a_list_with_gaps(file):
    text = '[{"year": NaN, "cast": ["Al Bex", "Jr.", "and", "Di Cor"], "genres": []},\n'
    text += ' {"year": 1999.0, "genres": ["Noir"], "cast": ["Di Cor"]}, {}]'
    assert sorted(listed(read(file(text, "films.json"))[0]).values()) == [
        ("1999-01-01", {"Noir"}, {"Di Cor"}),
        ("NaT", set(), {"Al Bex, Jr.", "Di Cor"}),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<!DOCTYPE html><html><body>Sign in</body></html>", "looks like a web page"),
        ("%PDF-1.7\n", "looks like a PDF"),
        ("<?xml version='1.0'?><PubmedArticleSet/>", "PubMed's XML; save"),
        ("who,when\nA|B,2001\n", "Its columns are 'who', 'when'; name them under `columns`"),
        ('[{"who": ["A", "B"]}]', "Its columns are 'who'"),
    ],
)
def test_an_unknown_file_gets_one_error_that_says_what_it_looks_like(file, text, message, caplog):
    with pytest.raises(CollabplexError, match=message):
        read(file(text, "download.txt"))
    assert not caplog.messages


def test_a_format_that_is_set_picks_its_files_and_refuses_others(file):
    folder = file(exports.ris(PAPERS), "all/p.ris").parent
    scopus = file(exports.scopus(PAPERS[:1]), "all/scopus.csv")
    assert [len(read(folder, format=form)[0]) for form in ("Scopus", "ris")] == [1, 3]
    with pytest.raises(CollabplexError, match="not in the format `wos`; it looks like Scopus"):
        read(scopus, format="wos")
    with pytest.raises(CollabplexError, match="looks like a bibliographic export"):
        read(folder / "p.ris", format="arxiv")
