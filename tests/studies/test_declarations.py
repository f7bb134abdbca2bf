"""The declarations agree with what the workflow makes and with what the library offers."""

import pkgutil

import pytest
from support import table

import collabplex
from collabplex.studies import STUDIES


@pytest.mark.parametrize("study", STUDIES.values(), ids=STUDIES)
def test_every_declared_column_is_made(finished, study):
    for name, declared in study.tables.items():
        shown = {key for key, column in declared.columns.items() if column.heading}
        assert shown <= set(table(finished, name, study.name).columns), name


def test_every_figure_is_in_plot():
    declared = {
        pkgutil.resolve_name(figure.function)
        for study in STUDIES.values()
        for figure in study.figures.values()
    }
    offered = {getattr(collabplex.plot, name) for name in collabplex.plot.__all__}
    assert offered == {*declared, collabplex.plot.recovery}
