"""Which results a config asks for, and the Parquet parts in results/work that make each table."""

from collections.abc import Iterable

from collabplex.output.figures.catalogue import FIGURES
from collabplex.settings.published import SCORED_TABLES
from collabplex.workflow.batches import pair_jobs
from collabplex.workflow.config import Config

LATEX_TABLES = {"multiplex": ("layers", "exponents", "duplexes"), "bipartite": ("networks",)}
DATA_FREE = ("model_grid", "model_map", "model_clustering", "example_nodes", "example_links")
_MULTIPLEX = ("layers", "communities", "similarity", "correlations", "exponents")
_BY_SCENARIO = {"calibration": "calibration", "curves": "calibration_curves", "fit": "model_fit"}
_BIPARTITE = (
    "networks",
    "curves",
    "exponents",
    "fit_lines",
    "attachment",
    "attachment_periods",
    "attachment_curves",
)
_MODELS = (
    "models",
    "model_curves",
    "sweeps",
    "sweep_curves",
    "assembly_attachment",
    "assembly_attachment_curves",
)


def table_parts(config: Config) -> dict[str, dict[str, list[str]]]:
    """For each study and table. Tables named after a scenario are parts of the public ones."""

    def parts(study: str, networks: Iterable[str], file: str) -> list[str]:
        return [f"results/work/{study}/{network}/{file}.parquet" for network in networks]

    def batched(file: str) -> list[str]:
        return [
            part
            for name, network in config.multiplex.items()
            for batch in range(pair_jobs(network))
            for part in parts("multiplex", [name], f"{file}_{batch}")
        ]

    multiplex = {name: parts("multiplex", config.multiplex, name) for name in _MULTIPLEX}
    multiplex["duplexes"] = batched("duplexes")
    for name, public in _BY_SCENARIO.items():
        multiplex[f"simple_{name}"] = parts("multiplex", config.multiplex, f"simple_{name}")
        multiplex[f"generic_{name}"] = batched(f"generic_{name}")
        multiplex[public] = multiplex[f"simple_{name}"] + multiplex[f"generic_{name}"]
    multiplex |= {name: [f"results/work/model/{name}.parquet"] for name in DATA_FREE}
    modelled = [name for name, network in config.bipartite.items() if network.models]
    bipartite = {name: parts("bipartite", config.bipartite, name) for name in _BIPARTITE}
    bipartite |= {name: parts("bipartite", modelled, name) for name in _MODELS}
    return {"multiplex": multiplex, "bipartite": bipartite}


def published_networks(config: Config) -> dict[str, dict[str, str]]:
    """For each study, the networks that stand for one of the paper's."""
    return {
        study: {
            name: n.published_as for name, n in getattr(config, study).items() if n.published_as
        }
        for study in FIGURES
    }


def scored_parts(config: Config) -> dict[str, list[str]]:
    """The parts that the scorecard reads: none unless a network is `published_as` another."""
    marked, parts = published_networks(config), table_parts(config)
    return {
        f"{study}_{table}": [
            part for part in parts[study][table] if part.split("/")[3] in marked[study]
        ]
        for study, tables in SCORED_TABLES.items()
        for table in tables
    }


def reported_parts(config: Config) -> dict[str, dict[str, list[str]]]:
    """The parts of the report's tables: those that depend on the config's networks."""
    return {
        study: {
            name: parts
            for name, parts in tables.items()
            if name not in DATA_FREE and "curves" not in name
        }
        for study, tables in table_parts(config).items()
    }


def figure_names(config: Config, study: str) -> list[str]:
    """The figures of one study that this config can draw."""
    has_models = any(network.models for network in config.bipartite.values())
    possible = [
        name for name, entry in FIGURES[study].items() if has_models or not entry.needs_models
    ]
    return possible if getattr(config, study) else []


def default_results(config: Config) -> list[str]:
    """Every table and figure of the config's data sets and networks, and the report."""
    files = _dataset_files(config.datasets) + [
        f"multiplex/exports/{name}" for name in config.multiplex
    ]
    for study, tables in table_parts(config).items():
        if getattr(config, study):
            files += _study_files(study, filter(tables.get, tables), figure_names(config, study))
    files += ["reproduction.csv"] if config.multiplex or config.bipartite else []
    return [f"results/{file}" for file in [*files, "report.html"]]


def network_results(config: Config) -> list[str]:
    """Patterns for every result that can depend on a data set, whatever the config."""
    files = [*_dataset_files(["*"]), "multiplex/exports/*", "reproduction.csv"]
    for study, tables in table_parts(config).items():
        figures = [
            name for name, entry in FIGURES[study].items() if set(entry.tables) - set(DATA_FREE)
        ]
        files += _study_files(study, (name for name in tables if name not in DATA_FREE), figures)
    return [f"results/{file}" for file in files]


def _dataset_files(names: Iterable[str]) -> list[str]:
    return [f"datasets/{name}/{table}.csv" for name in names for table in ("summary", "labels")]


def _study_files(study: str, tables: Iterable[str], figures: Iterable[str]) -> list[str]:
    return [
        *(
            f"{study}/tables/{name}.csv"
            for name in tables
            if not name.startswith(("simple_", "generic_"))
        ),
        *(f"{study}/tables/{name}.tex" for name in LATEX_TABLES[study]),
        *(f"{study}/figures/{name}.{ending}" for name in figures for ending in ("pdf", "png")),
    ]
