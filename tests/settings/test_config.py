import re
from datetime import date

import pytest
from support import ROOT

from collabplex.errors import CollabplexError
from collabplex.workflow.config import load_config

STUDY = """\
datasets:
  papers: {path: teams.csv}
multiplex:
  fields:
    dataset: papers
    layers:
      A: [a]
      B: [b]
"""


@pytest.fixture
def load(file, tmp_path):
    file("")
    return lambda text, **overrides: load_config([file(text, "config.yaml")], overrides, tmp_path)


def test_the_default_config_is_valid_from_any_folder():
    config = load_config([ROOT / "config.yaml"], folder=ROOT)
    assert list(config.multiplex["fields"].layers) == ["Learning", "Vision", "AI", "Mining"]


def test_scalars_stay_as_typed(load):
    text = STUDY.replace("A: [a]", "no: [010, 21.60]").replace("B: [b]", "2020: {until: 2020-02}")
    layers = load(text).multiplex["fields"].layers
    assert layers["no"].labels == ["010", "21.60"]
    assert layers["2020"].until == date(2020, 2, 29)


def test_no_break_spaces_from_a_web_page_are_spaces(load):
    assert load(STUDY.replace(" ", "\N{NO-BREAK SPACE}")) == load(STUDY)


def test_letter_case_empty_values_and_overrides(load):
    config = load(STUDY + "    Active: ANY\n    since:\nsimulation:\n", seed=7)
    assert (config.multiplex["fields"].active, config.seed) == ("any", 7)
    assert config.simulation.nodes == 20_000


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (STUDY + "    max_teamsize: 3\n", "multiplex.fields: unknown key .*'max_team_size'"),
        (STUDY + "simulaton: {}\n", "unknown key 'simulaton'. Did you mean 'simulation'"),
        (STUDY + "    active: anyy\n", "multiplex.fields.active: .*Did you mean 'any'"),
        (STUDY.replace("teams.csv", "team.csv"), "does not exist. Did you mean 'teams.csv'"),
        (STUDY.replace("dataset: papers", "dataset: paper"), "Did you mean 'papers'"),
        (STUDY.replace("    dataset: papers\n", ""), "multiplex.fields.dataset: .*required"),
        (STUDY.replace("      B: [b]\n", ""), "layers: needs at least 2"),
        (STUDY.replace("B: [b]", "A: [b]"), "line 8: the key 'A' is given twice"),
        (STUDY.replace("[b]", "[*b*]"), "line 8: .*in quotes"),
        (STUDY.replace("fields", "my/fields"), "file names.*`title`"),
        (STUDY + "    pairs: [[A, b]]\n", "no layer. Did you mean 'B'"),
        (STUDY + "    published_as: imdb\n", "needs just the layers 'Action'"),
        (STUDY.replace("{path", "{format: arxive, path"), "papers: .*Did you mean 'arxiv'"),
        (STUDY.replace("{path", "{format: aps, columns: x, path"), "datasets.papers: unknown key"),
        (STUDY + "bipartite: {b: {dataset: papers, models: {tie: 5}}}", "b.models: .*'ties'"),
        (STUDY + "    since: 2005\n    until: 2003\n", "is after"),
        (STUDY + "    since: 03/04/2001\n", "since: .*write 2003"),
        (STUDY + "simulation: {nodes: 1000000000}\n", "simulation.nodes: should be less"),
        (STUDY + "simulation: {map: {p_step: 0.3}}\n", "does not divide 1"),
    ],
)
def test_an_error_is_one_line_with_key_cause_and_fix(load, text, message):
    with pytest.raises(CollabplexError, match=message) as error:
        load(text)
    assert "\n" not in str(error.value)


def test_the_starter_config_works_as_it_is_and_with_its_studies(load):
    starter = (ROOT / "examples/starter.yaml").read_text()
    assert not load(starter).multiplex
    config = load(re.sub(r"(?m)^# (?=multiplex:|bipartite:|  )", "", starter))
    assert (list(config.multiplex), list(config.bipartite)) == (["fields"], ["everything"])
