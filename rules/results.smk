# From the Parquet tables in results/work to both studies' tables and figures.


rule write_csv:
    input:
        parts=parts_of,
    output:
        table="results/{study}/tables/{table}.csv",
    log:
        "results/logs/{study}/{table}_csv.log",
    priority: 5
    conda:
        ENVIRONMENT
    params:
        code=code("results/write_csv"),
        parts=parts_of,
    message:
        "Writing {output.table}"
    script:
        "../scripts/results/write_csv.py"


rule write_latex:
    input:
        parts=parts_of,
    output:
        table="results/{study}/tables/{table}.tex",
    log:
        "results/logs/{study}/{table}_tex.log",
    priority: 5
    conda:
        ENVIRONMENT
    params:
        code=code("results/write_latex"),
        titles=titles,
    message:
        "Writing {output.table}"
    script:
        "../scripts/results/write_latex.py"


rule draw_figure:
    input:
        unpack(figure_tables),
    output:
        multiext("results/{study}/figures/{figure}", ".pdf", ".png"),
    log:
        "results/logs/{study}/{figure}.log",
    priority: 5
    conda:
        ENVIRONMENT
    params:
        code=lambda wildcards: code("results/draw_figure", f"figures/{figure_of(wildcards).module}"),
        titles=lambda wildcards: titles(wildcards) if figure_of(wildcards).tables else [],
        tables=figure_tables,
    message:
        "Drawing {wildcards.study} {wildcards.figure}"
    script:
        "../scripts/results/draw_figure.py"
