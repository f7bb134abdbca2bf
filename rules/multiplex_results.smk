# From the Parquet tables in results/work to the multiplex study's tables and figures.

MULTIPLEX_TABLES = {
    **{
        name: per_network(name)
        for name in ("layers", "communities", "similarity", "correlations", "exponents")
    },
    "duplexes": per_network("duplexes/{batch}"),
    "calibration": per_network("simple/calibration", "generic/calibration_{batch}"),
    "calibration_curves": per_network("simple/curves", "generic/curves_{batch}"),
    **{
        name: [f"results/work/model/{name}.parquet"]
        for name in (*SWEEPS, "model_clustering", "example_nodes", "example_links")
    },
}


rule write_csv:
    input:
        parts=lambda wildcards: MULTIPLEX_TABLES[wildcards.table],
    output:
        table="results/multiplex/tables/{table}.csv",
    log:
        "results/logs/multiplex/{table}_csv.log",
    priority: 5
    conda:
        ENVIRONMENT
    params:
        code=code("multiplex/write_csv"),
        parts=lambda wildcards: MULTIPLEX_TABLES[wildcards.table],
    message:
        "Writing {wildcards.table}.csv"
    script:
        "../scripts/multiplex/write_csv.py"


rule write_latex:
    input:
        parts=lambda wildcards: MULTIPLEX_TABLES[wildcards.table],
    output:
        table="results/multiplex/tables/{table}.tex",
    log:
        "results/logs/multiplex/{table}_tex.log",
    priority: 5
    conda:
        ENVIRONMENT
    params:
        code=code("multiplex/write_latex"),
        titles=titles(STUDY.multiplex),
    message:
        "Writing {wildcards.table}.tex"
    script:
        "../scripts/multiplex/write_latex.py"


rule draw_similarity:
    input:
        similarity=MULTIPLEX_TABLES["similarity"],
    output:
        figure_files("multiplex", "fig01_similarity"),
    log:
        "results/logs/multiplex/draw_similarity.log",
    priority: 5
    conda:
        ENVIRONMENT
    params:
        code=code("multiplex/draw_similarity"),
        titles=titles(STUDY.multiplex),
    message:
        "Drawing fig01_similarity"
    script:
        "../scripts/multiplex/draw_similarity.py"


rule draw_growth_schematic:
    output:
        figure_files("multiplex", "fig02_growth_schematic"),
    log:
        "results/logs/multiplex/draw_growth_schematic.log",
    priority: 5
    conda:
        ENVIRONMENT
    params:
        code=code("multiplex/draw_growth_schematic"),
    message:
        "Drawing fig02_growth_schematic"
    script:
        "../scripts/multiplex/draw_growth_schematic.py"


rule draw_simple_calibration:
    input:
        grid=MULTIPLEX_TABLES["model_grid"],
        calibration=per_network("simple/calibration"),
        curves=per_network("simple/curves"),
    output:
        figure_files("multiplex", "fig03_simple_calibration"),
    log:
        "results/logs/multiplex/draw_simple_calibration.log",
    priority: 5
    conda:
        ENVIRONMENT
    params:
        code=code("multiplex/draw_simple_calibration"),
        titles=titles(STUDY.multiplex),
    message:
        "Drawing fig03_simple_calibration"
    script:
        "../scripts/multiplex/draw_simple_calibration.py"


rule draw_example_duplexes:
    input:
        nodes=MULTIPLEX_TABLES["example_nodes"],
        links=MULTIPLEX_TABLES["example_links"],
    output:
        figure_files("multiplex", "fig04_example_duplexes"),
    log:
        "results/logs/multiplex/draw_example_duplexes.log",
    priority: 5
    conda:
        ENVIRONMENT
    params:
        code=code("multiplex/draw_example_duplexes"),
    message:
        "Drawing fig04_example_duplexes"
    script:
        "../scripts/multiplex/draw_example_duplexes.py"


rule draw_correlations:
    input:
        curves=MULTIPLEX_TABLES["correlations"],
        exponents=MULTIPLEX_TABLES["exponents"],
    output:
        figure_files("multiplex", "fig05_correlations"),
    log:
        "results/logs/multiplex/draw_correlations.log",
    priority: 5
    conda:
        ENVIRONMENT
    params:
        code=code("multiplex/draw_correlations"),
        titles=titles(STUDY.multiplex),
    message:
        "Drawing fig05_correlations"
    script:
        "../scripts/multiplex/draw_correlations.py"


rule draw_generic_calibration:
    input:
        clustering=MULTIPLEX_TABLES["model_clustering"],
        density_map=MULTIPLEX_TABLES["model_map"],
        calibration=per_network("generic/calibration_{batch}"),
        curves=per_network("generic/curves_{batch}"),
    output:
        figure_files("multiplex", "fig06_generic_calibration"),
    log:
        "results/logs/multiplex/draw_generic_calibration.log",
    priority: 5
    conda:
        ENVIRONMENT
    params:
        code=code("multiplex/draw_generic_calibration"),
        titles=titles(STUDY.multiplex),
    message:
        "Drawing fig06_generic_calibration"
    script:
        "../scripts/multiplex/draw_generic_calibration.py"


MULTIPLEX_RESULTS = [
    expand(rules.write_csv.output, table=MULTIPLEX_TABLES),
    expand(rules.write_latex.output, table=["layers", "exponents", "duplexes"]),
    rules.draw_similarity.output,
    rules.draw_growth_schematic.output,
    rules.draw_simple_calibration.output,
    rules.draw_example_duplexes.output,
    rules.draw_correlations.output,
    rules.draw_generic_calibration.output,
]
