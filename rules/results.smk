# From the Parquet tables in results/work to both studies' tables and figures.


rule write_csv:
    input:
        parts=parts_of,
    output:
        table="results/{study}/tables/{table}.csv",
    log:
        "results/logs/{study}/{table}_csv.log",
    priority: 5
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(),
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
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(),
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
        pdf="results/{study}/figures/{figure}.pdf",
        png=report(
            "results/{study}/figures/{figure}.png",
            caption="captions/from_params.rst",
            category="{study}",
            labels={"figure": "{figure}"},
        ),
    log:
        "results/logs/{study}/{figure}.log",
    priority: 5
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(),
    params:
        code=lambda wildcards: code("results/draw_figure", f"figures/{figure_of(wildcards).module}"),
        titles=lambda wildcards: titles(wildcards) if figure_of(wildcards).tables else [],
        tables=figure_tables,
        caption=lambda wildcards: figure_of(wildcards).caption.replace("*", r"\*"),
    message:
        "Drawing {wildcards.study} {wildcards.figure}"
    script:
        "../scripts/results/draw_figure.py"


rule sum_inputs:
    input:
        files=lambda wildcards: [*dataset_of(wildcards).files(), *people_lists_of(wildcards)],
    output:
        table="results/work/datasets/{dataset}/checksums.parquet",
    log:
        "results/logs/datasets/{dataset}/sum_inputs.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(),
    params:
        code=code("results/sum_inputs"),
        files=lambda wildcards: input_fingerprint(
            [*dataset_of(wildcards).files(), *people_lists_of(wildcards)]
        ),
    message:
        "Taking the checksums of {wildcards.dataset}"
    script:
        "../scripts/results/sum_inputs.py"


rule write_report:
    input:
        [part for tables in REPORTED.values() for parts in tables.values() for part in parts],
        figures=[
            f"results/{study}/figures/{name}.png"
            for study in STUDIES
            for name in figure_names(STUDY, study)
        ],
        summaries=expand(rules.identify_people.output.counts, dataset=STUDY.datasets),
        checksums=expand(rules.sum_inputs.output.table, dataset=STUDY.datasets),
        scorecard=rules.score_claims.output.parts if STUDY.multiplex or STUDY.bipartite else [],
        template=str(PACKAGE / "report/page.html"),
    output:
        page=report("results/report.html", caption="captions/from_params.rst", category="Trust"),
        config="results/effective_config.yaml",
    log:
        "results/logs/write_report.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(),
    params:
        code=code("results/write_report"),
        config=lambda wildcards: plain(STUDY),
        tables=REPORTED,
        current=default_results(STUDY),
        possible=network_results(STUDY),
        caption="The whole study on one page.",
    message:
        "Writing the report"
    script:
        "../scripts/results/write_report.py"
