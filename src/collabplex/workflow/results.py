"""Which results a config asks for, and the Parquet parts in results/work that make each table."""

from collections.abc import Iterable

from collabplex.config import Config
from collabplex.figures.catalogue import FIGURES
from collabplex.workflow.batches import pair_jobs

LATEX_TABLES = {"multiplex": ("layers", "exponents", "duplexes"), "bipartite": ("networks",)}
DATA_FREE = ("model_grid", "model_map", "model_clustering", "example_nodes", "example_links")
_MULTIPLEX = ("layers", "communities", "similarity", "correlations", "exponents")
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
    for name, public in (("calibration", "calibration"), ("curves", "calibration_curves")):
        multiplex[f"simple_{name}"] = parts("multiplex", config.multiplex, f"simple_{name}")
        multiplex[f"generic_{name}"] = batched(f"generic_{name}")
        multiplex[public] = multiplex[f"simple_{name}"] + multiplex[f"generic_{name}"]
    multiplex |= {name: [f"results/work/model/{name}.parquet"] for name in DATA_FREE}
    modelled = [name for name, network in config.bipartite.items() if network.models]
    bipartite = {name: parts("bipartite", config.bipartite, name) for name in _BIPARTITE}
    bipartite |= {name: parts("bipartite", modelled, name) for name in _MODELS}
    return {"multiplex": multiplex, "bipartite": bipartite}


def figure_names(config: Config, study: str) -> list[str]:
    """The figures of one study that this config can draw."""
    has_models = any(network.models for network in config.bipartite.values())
    possible = [
        name for name, entry in FIGURES[study].items() if has_models or not entry.needs_models
    ]
    return possible if getattr(config, study) else []


def default_results(config: Config) -> list[str]:
    """Every table and figure of the config's data sets and networks."""
    files = [
        f"datasets/{name}/{table}.csv"
        for name in config.datasets
        for table in ("summary", "labels")
    ]
    for study, tables in table_parts(config).items():
        if getattr(config, study):
            public = [name for name in tables if not name.startswith(("simple_", "generic_"))]
            files += [f"{study}/tables/{name}.csv" for name in public if tables[name]]
            files += [f"{study}/tables/{name}.tex" for name in LATEX_TABLES[study]]
            files += [f"{study}/figures/{name}.pdf" for name in figure_names(config, study)]
    return [f"results/{file}" for file in files]
