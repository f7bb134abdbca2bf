"""The stages that are timed against themselves, on a tenth of the input and on the whole."""

import functools

import numpy as np

from benchmarks import inputs
from benchmarks.cases import CASES, Setting, Side, Timed


def _unchecked(_: object) -> list[float]:
    return []


def table(setting: Setting) -> Timed:
    from collabplex.api import read_teams

    path = inputs.dump(setting.folder, "teams.tsv", setting.scale)
    return Timed(lambda: read_teams(path), _unchecked)


def layers(setting: Setting) -> Timed:
    from collabplex.api import measure_layers, read_teams, select_layers

    teams = read_teams(inputs.dump(setting.folder, "imdb", setting.scale), format="imdb-lists")
    genres = ["Action", "Crime", "Romance", "Thriller"]
    return Timed(lambda: measure_layers(select_layers(teams, layers=genres)), _unchecked)


def structure(setting: Setting) -> Timed:
    from collabplex.measures.structure_tables import structure_tables

    memberships = inputs.actor_network(setting.scale)
    return Timed(lambda: structure_tables(memberships, threads=setting.cores), _unchecked)


def attachment(setting: Setting) -> Timed:
    from collabplex.measures.attachment_tables import attachment_tables

    memberships = inputs.actor_network(setting.scale)
    period = np.zeros(memberships.shape[0], np.int64)
    return Timed(lambda: attachment_tables(memberships, period, [None], (3, 60)), _unchecked)


def _tenfold(side: Side, setting: Setting) -> Timed:
    """The models and AMI are small at the papers' size, so theirs counts as the tenth."""
    return side(setting._replace(scale=10 * setting.scale))._replace(answer=_unchecked)


STAGES: dict[str, Side] = {
    **{name: CASES[name].product for name in ("aps", "imdb-lists", "imdb-tsv", "arxiv")},
    "table": table,
    "layers": layers,
    "structure": structure,
    "attachment": attachment,
    **{
        name: functools.partial(_tenfold, CASES[name].product)
        for name in ("duplex", "sublinear", "team-assembly", "ramasco", "configuration", "ami")
    },
}
