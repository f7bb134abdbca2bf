"""The stages that are timed against themselves, on a tenth of the input and on the whole."""

import functools

import numpy as np

from benchmarks import inputs
from benchmarks.cases import CASES, Setting, Side, Timed

READERS = ("aps", "aps-json", "imdb-lists", "imdb-tsv", "arxiv", "openalex", "table")


def _unchecked(_: object) -> list[float]:
    return []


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


def random_reads(setting: Setting) -> Timed:
    """No stage of ours: what the caches do to work that is exactly linear, here on 4 and 40 MB."""
    values = np.random.default_rng(0).permutation(setting.scaled(10_000_000)).astype(np.int32)
    return Timed(lambda: values[values], _unchecked)


def arrow_on_names(function: str, setting: Setting) -> Timed:
    """No stage either: the two library calls that every reader rests on, on 2 million names."""
    import pyarrow as pa
    import pyarrow.compute as pc

    people = np.random.default_rng(0).permutation(setting.scaled(2_000_000)).tolist()
    names = pa.array(" ".join(inputs.name_of(person)) for person in people)
    return Timed(lambda: pc.call_function(function, [names]), _unchecked)


def _tenfold(side: Side, setting: Setting) -> Timed:
    """The models and AMI are small at the papers' size, so theirs counts as the tenth."""
    return side(setting._replace(scale=10 * setting.scale))._replace(answer=_unchecked)


STAGES: dict[str, Side] = {
    **{name: CASES[name].product for name in READERS},
    "layers": layers,
    "structure": structure,
    "attachment": attachment,
    **{
        name: functools.partial(_tenfold, CASES[name].product)
        for name in (
            "duplex",
            "sublinear",
            "team-assembly",
            "ramasco",
            "ramasco-aging",
            "configuration",
            "ami",
        )
    },
    "random-reads": random_reads,
    "arrow-hashing": functools.partial(arrow_on_names, "dictionary_encode"),
    "arrow-sorting": functools.partial(arrow_on_names, "sort_indices"),
}
