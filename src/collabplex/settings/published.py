"""The networks of the two papers, by the names that `published_as` and the scorecard use."""

import re

PUBLISHED_LAYERS: dict[str, dict[str, tuple[str, ...]]] = {
    "aps": {
        "Nuclear": ("N", "Nuclear physics"),
        "Particle": ("P", "Particle physics"),
        "Condensed Matter I": ("CM", "Cond. Matt. I", "Condensed Matter"),
        "Interdisciplinary": ("I", "Interd.", "Interdisciplinary physics"),
    },
    "imdb": {"Action": ("A",), "Crime": ("C",), "Romance": ("R",), "Thriller": ("T",)},
}
# The first years of the periods in the bipartite paper's Fig. 7.
FILM_PERIODS = list(range(1950, 2001, 10))
ARXIV_PERIODS = list(range(1998, 2004))
# The result tables that claims refer to, each with the columns that name a row. None marks
# a table of curves, from which quantities are derived.
SCORED_TABLES: dict[str, dict[str, list[str] | None]] = {
    "multiplex": {
        "layers": ["layer"],
        "similarity": ["layer_a", "layer_b"],
        "duplexes": ["layer_a", "layer_b"],
        "exponents": ["layer_a", "layer_b", "measure"],
        "calibration": ["layer_a", "layer_b"],
        "calibration_curves": None,
    },
    "bipartite": {
        "networks": [],
        "exponents": ["quantity"],
        "tails": ["teams", "distribution", "form"],
        "attachment": [],
        "attachment_periods": None,
        "attachment_curves": None,
        "curves": None,
        "sweeps": None,
        "sweep_curves": None,
    },
}


def published_layer(network: str, name: str) -> str | None:
    """The paper's layer that goes by this name, or by one of the paper's short forms of it."""

    def key(text: str) -> str:
        return re.sub(r"[\W_]", "", text).lower()

    spellings = PUBLISHED_LAYERS[network].items()
    return next(
        (layer for layer, others in spellings if key(name) in map(key, (layer, *others))), None
    )
