"""The one writer of LaTeX tables, which keeps users' text as text."""

import pkgutil
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from collabplex._core.atomic import write_text
from collabplex.studies.declarations import Table

_LATEX = str.maketrans(
    {
        **{character: "\\" + character for character in "&%$#_{}"},
        **{character: "{" + character + "}" for character in "[]*"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\texttt{\char34}",
        "`": r"\textasciigrave{}",
    }
)


def write_latex(table: pd.DataFrame, declared: Table, path: str | Path) -> None:
    """Write a `tabular` for the booktabs package, with a rule between networks."""
    columns, note = declared.latex_columns, ""
    if "network" not in table:
        del columns["network"]
        table = table.assign(network="")
    if declared.for_latex:
        table, note = pkgutil.resolve_name(declared.for_latex)(table)
    alignment = "".join("l" if column.decimals is None else "r" for column in columns.values())
    lines = [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule"]
    lines.append(_row([str(column.latex) for column in columns.values()]))
    previous = None
    for row in table.to_dict("records"):
        if previous is None or (row["network"] != previous and table["network"].duplicated().any()):
            lines.append(r"\midrule")
        previous = row["network"]
        lines.append(_row([_cell(row[name], column.decimals) for name, column in columns.items()]))
    lines.append(r"\bottomrule")
    if note:
        lines.append(_row([rf"\multicolumn{{{len(columns)}}}{{l}}{{\footnotesize {note}}}"]))
    write_text("\n".join([*lines, r"\end{tabular}", ""]), path)


def _row(cells: Sequence[str]) -> str:
    return " & ".join(cells) + r" \\"


def _cell(value: Any, decimals: int | None) -> str:
    if pd.isna(value):
        return "--"
    if decimals is None:
        # An empty group keeps two hyphens from becoming a dash.
        return re.sub("-(?=-)", "-{}", " ".join(str(value).split()).translate(_LATEX))
    return f"${value:z,.{decimals}f}$".replace(",", r"\,")
