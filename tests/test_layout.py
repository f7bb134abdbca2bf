"""The library's imports run one way."""

from collabplex.workflow.reruns import PACKAGE, imported_by

FLOW = ["settings", "readers", "networks", "measures", "models", "calibration", "trust"]
OUTPUT = ["figures", "report"]


def reached_from(package):
    files, libraries = imported_by((PACKAGE / package).glob("*.py"))
    return {file.relative_to(PACKAGE).parts[0] for file in files}, libraries


def test_no_stage_imports_a_later_one_or_snakemake():
    order = [*FLOW, *OUTPUT, "workflow"]
    for place, package in enumerate(order):
        packages, libraries = reached_from(package)
        assert not packages & set(order[place + 1 :]), package
        assert "snakemake" not in libraries, package


def test_figures_and_the_report_compute_nothing():
    for package in OUTPUT:
        assert reached_from(package)[0] & set(FLOW) == {"settings"}, package
