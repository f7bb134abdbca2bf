"""The papers' tables in LaTeX: which columns, under which headings."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from collabplex.output.latex import LatexColumn, write_latex

_PAIR = {
    "network": LatexColumn("Network"),
    "layer_a": LatexColumn(r"Layer $\alpha$"),
    "layer_b": LatexColumn(r"Layer $\beta$"),
}
LAYOUTS = {
    "layers": {
        "network": LatexColumn("Network"),
        "layer": LatexColumn("Layer"),
        "nodes": LatexColumn("$N$", 0),
        "mean_degree": LatexColumn(r"$\langle k\rangle$", 2),
        "clustering": LatexColumn("$C$", 2),
    },
    "exponents": {
        **_PAIR,
        "gamma_data inter": LatexColumn(r"$\gamma^{\mathrm{inter}}_{\mathrm{data}}$", 2),
        "gamma_model inter": LatexColumn(r"$\gamma^{\mathrm{inter}}_{\mathrm{model}}$", 2),
        "gamma_data mixed": LatexColumn(r"$\gamma^{\mathrm{mixed}}_{\mathrm{data}}$", 2),
        "gamma_model mixed": LatexColumn(r"$\gamma^{\mathrm{mixed}}_{\mathrm{model}}$", 2),
        "status": LatexColumn("Calibration"),
    },
    "networks": {
        "network": LatexColumn("Network"),
        "actors": LatexColumn("$N_a$", 0),
        "ties": LatexColumn("$N_t$", 0),
        "ties_per_actor": LatexColumn(r"$\langle q_a\rangle$", 2),
        "actors_per_tie": LatexColumn(r"$\langle q_t\rangle$", 2),
        "mean_degree": LatexColumn(r"$\langle k\rangle$", 1),
        "assortativity": LatexColumn("$r$", 3),
        "transitivity": LatexColumn("$c$", 3),
        "mean_clustering": LatexColumn(r"$\overline{C}$", 3),
        "giant_fraction": LatexColumn("Giant", 2),
        "second_component": LatexColumn("Second", 0),
    },
    "duplexes": {
        **_PAIR,
        "nodes": LatexColumn("$N$", 0),
        "mean_degree_a": LatexColumn(r"$\langle k^{[\alpha]}\rangle$", 2),
        "mean_degree_b": LatexColumn(r"$\langle k^{[\beta]}\rangle$", 2),
        "clustering_a": LatexColumn(r"$C^{[\alpha]}$", 2),
        "clustering_b": LatexColumn(r"$C^{[\beta]}$", 2),
        "nmi": LatexColumn("NMI", 2),
        "ami": LatexColumn("AMI", 2),
    },
}


def write_paper_table(
    name: str, table: pd.DataFrame, titles: Mapping[str, str], path: str | Path
) -> None:
    """Write the result table `name` as the paper sets it, with networks under their titles."""
    note = ""
    if name == "exponents":
        if (table["gamma_model"].notna() & (table["status"] == "out_of_range")).any():
            note = "Out of range: the model is shown at its nearest limit."
        table = _exponents_side_by_side(table)
    write_latex(table.assign(network=table["network"].map(titles)), path, LAYOUTS[name], note)


def _exponents_side_by_side(table: pd.DataFrame) -> pd.DataFrame:
    inter, mixed = (table[table["measure"] == measure] for measure in ("inter", "mixed"))
    wide = inter.merge(mixed, on=[*_PAIR, "status"], suffixes=(" inter", " mixed"))
    return wide.assign(status=wide["status"].str.replace("_", " "))
