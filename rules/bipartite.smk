# From teams to each bipartite network's measures and models, as Parquet tables in results/work.


rule select_ties:
    input:
        teams=lambda wildcards: teams_of(bipartite_of(wildcards)),
    output:
        network="results/work/bipartite/{network}/network.npz",
    log:
        "results/logs/bipartite/{network}/select_ties.log",
    priority: 30
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=lambda wildcards, input: memory(10 * megabytes(input)),
    params:
        code=code("bipartite/select_ties"),
        seed=STUDY.seed,
        settings=lambda wildcards: plain(
            bipartite_of(wildcards),
            include={"dataset", "labels", "exclude", "since", "until", "max_team_size"},
        ),
    message:
        "Selecting the ties of {wildcards.network}"
    script:
        "../scripts/bipartite/select_ties.py"


rule measure_structure:
    input:
        network=rules.select_ties.output.network,
    output:
        networks="results/work/bipartite/{network}/networks.parquet",
        curves="results/work/bipartite/{network}/curves.parquet",
        exponents="results/work/bipartite/{network}/exponents.parquet",
        fit_lines="results/work/bipartite/{network}/fit_lines.parquet",
    log:
        "results/logs/bipartite/{network}/measure_structure.log",
    priority: 20
    conda:
        ENVIRONMENT
    threads: lambda wildcards, input: structure_threads(input.network)
    resources:
        mem_mb=lambda wildcards, input: network_memory(input.network, 16),
    params:
        code=code("bipartite/measure_structure"),
        settings=lambda wildcards: plain(bipartite_of(wildcards), include={"dataset", "fits"}),
    message:
        "Measuring the structure of {wildcards.network}"
    script:
        "../scripts/bipartite/measure_structure.py"


rule measure_attachment:
    input:
        network=rules.select_ties.output.network,
    output:
        attachment="results/work/bipartite/{network}/attachment.parquet",
        attachment_periods="results/work/bipartite/{network}/attachment_periods.parquet",
        attachment_curves="results/work/bipartite/{network}/attachment_curves.parquet",
    log:
        "results/logs/bipartite/{network}/measure_attachment.log",
    priority: 20
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=lambda wildcards, input: network_memory(input.network, 3),
    params:
        code=code("bipartite/measure_attachment"),
        settings=lambda wildcards: plain(
            bipartite_of(wildcards), include={"dataset", "fits", "periods"}
        ),
    message:
        "Measuring the attachment rule of {wildcards.network}"
    script:
        "../scripts/bipartite/measure_attachment.py"


rule sweep_models:
    input:
        network=rules.select_ties.output.network,
    output:
        sweeps="results/work/bipartite/{network}/sweeps.parquet",
        sweep_curves="results/work/bipartite/{network}/sweep_curves.parquet",
        assembly_attachment="results/work/bipartite/{network}/assembly_attachment.parquet",
        assembly_attachment_curves="results/work/bipartite/{network}/assembly_attachment_curves.parquet",
    log:
        "results/logs/bipartite/{network}/sweep_models.log",
    priority: 10
    conda:
        ENVIRONMENT
    threads: lambda wildcards, input: modelling_threads(input.network, models_of(wildcards))
    resources:
        mem_mb=lambda wildcards, input, threads: modelling_memory(
            input.network, models_of(wildcards), threads
        ),
    params:
        code=code("bipartite/sweep_models"),
        seed=STUDY.seed,
        settings=lambda wildcards: plain(
            bipartite_of(wildcards), include={"dataset", "fits", "models"}
        ),
    message:
        "Growing the paper's models for {wildcards.network}"
    script:
        "../scripts/bipartite/sweep_models.py"


rule rank_models:
    input:
        network=rules.select_ties.output.network,
        curves=rules.measure_structure.output.curves,
    output:
        models="results/work/bipartite/{network}/models.parquet",
        model_curves="results/work/bipartite/{network}/model_curves.parquet",
    log:
        "results/logs/bipartite/{network}/rank_models.log",
    priority: 10
    conda:
        ENVIRONMENT
    threads: lambda wildcards, input: modelling_threads(input.network, models_of(wildcards))
    resources:
        mem_mb=lambda wildcards, input, threads: modelling_memory(
            input.network, models_of(wildcards), threads
        ),
    params:
        code=code("bipartite/rank_models"),
        seed=STUDY.seed,
        settings=lambda wildcards: plain(
            bipartite_of(wildcards), include={"dataset", "fits", "models"}
        ),
    message:
        "Fitting and ranking the models of {wildcards.network}"
    script:
        "../scripts/bipartite/rank_models.py"
