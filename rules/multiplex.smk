# From teams to each multiplex's measures and calibration, as Parquet tables in results/work.


rule select_layers:
    input:
        teams=lambda wildcards: teams_of(multiplex_of(wildcards)),
    output:
        layers="results/work/multiplex/{network}/layered_teams.npz",
    log:
        "results/logs/multiplex/{network}/select_layers.log",
    priority: 30
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=lambda wildcards, input: memory(8 * megabytes(input)),
    params:
        code=code("multiplex/select_layers"),
        settings=lambda wildcards: plain(
            multiplex_of(wildcards), exclude={"title", "pairs", "published_as"}
        ),
        order=lambda wildcards: list(multiplex_of(wildcards).layers or []),
    message:
        "Selecting the layers of {wildcards.network}"
    script:
        "../scripts/multiplex/select_layers.py"


rule measure_layers:
    input:
        layers=rules.select_layers.output.layers,
    output:
        table="results/work/multiplex/{network}/layers.parquet",
    log:
        "results/logs/multiplex/{network}/measure_layers.log",
    priority: 20
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=lambda wildcards, input: network_memory(input.layers, 40),
    params:
        code=code("multiplex/measure_layers"),
    message:
        "Measuring the layers of {wildcards.network}"
    script:
        "../scripts/multiplex/measure_layers.py"


rule compare_layers:
    input:
        layers=rules.select_layers.output.layers,
    output:
        communities="results/work/multiplex/{network}/communities.parquet",
        partitions="results/work/multiplex/{network}/partitions.parquet",
        similarity="results/work/multiplex/{network}/similarity.parquet",
        exclusive="results/work/multiplex/{network}/exclusive.parquet",
        shapes="results/work/multiplex/{network}/shapes.parquet",
    log:
        "results/logs/multiplex/{network}/compare_layers.log",
    priority: 20
    conda:
        ENVIRONMENT
    threads: lambda wildcards, input: comparison_threads(input.layers)
    resources:
        mem_mb=lambda wildcards, input, threads: network_memory(input.layers, 250, threads),
    params:
        code=code("multiplex/compare_layers"),
        seed=STUDY.seed,
    message:
        "Comparing the communities of {wildcards.network}"
    script:
        "../scripts/multiplex/compare_layers.py"


rule measure_duplexes:
    input:
        layers=rules.select_layers.output.layers,
    output:
        pairs="results/work/multiplex/{network}/duplexes_{batch}.parquet",
        exclusive="results/work/multiplex/{network}/exclusive_{batch}.parquet",
        shapes="results/work/multiplex/{network}/shapes_{batch}.parquet",
    log:
        "results/logs/multiplex/{network}/measure_duplexes_{batch}.log",
    priority: 20
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=lambda wildcards, input: network_memory(input.layers, 250),
    params:
        code=code("multiplex/measure_duplexes"),
        seed=STUDY.seed,
        batches=lambda wildcards: pair_jobs(multiplex_of(wildcards)),
    message:
        "Measuring the duplexes of {wildcards.network}, batch {wildcards.batch}"
    script:
        "../scripts/multiplex/measure_duplexes.py"


rule calibrate_simple:
    input:
        pairs=rules.compare_layers.output.similarity,
        exclusive=rules.compare_layers.output.exclusive,
        shapes=rules.compare_layers.output.shapes,
    output:
        calibration="results/work/multiplex/{network}/simple_calibration.parquet",
        curves="results/work/multiplex/{network}/simple_curves.parquet",
        fit="results/work/multiplex/{network}/simple_fit.parquet",
    log:
        "results/logs/multiplex/{network}/calibrate_simple.log",
    priority: 15
    conda:
        ENVIRONMENT
    threads: lambda wildcards: calibration_threads(layers_of(wildcards), STUDY.simulation)
    resources:
        mem_mb=lambda wildcards, threads: simulation_memory(STUDY.simulation.nodes, threads),
    params:
        code=code("multiplex/calibrate_pairs"),
        seed=STUDY.seed,
        simulation=SIMULATION,
        scenario="simple",
    message:
        "Calibrating the simple scenario of {wildcards.network}"
    script:
        "../scripts/multiplex/calibrate_pairs.py"


rule calibrate_generic:
    input:
        **rules.measure_duplexes.output,
    output:
        calibration="results/work/multiplex/{network}/generic_calibration_{batch}.parquet",
        curves="results/work/multiplex/{network}/generic_curves_{batch}.parquet",
        fit="results/work/multiplex/{network}/generic_fit_{batch}.parquet",
    log:
        "results/logs/multiplex/{network}/calibrate_generic_{batch}.log",
    priority: 10
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=simulation_memory(STUDY.simulation.nodes),
    params:
        code=code("multiplex/calibrate_pairs"),
        seed=STUDY.seed,
        simulation=SIMULATION,
        scenario="generic",
    message:
        "Calibrating the duplexes of {wildcards.network}, batch {wildcards.batch}"
    script:
        "../scripts/multiplex/calibrate_pairs.py"


rule compare_correlations:
    input:
        layers=rules.select_layers.output.layers,
        calibration=rules.calibrate_simple.output.calibration,
    output:
        curves="results/work/multiplex/{network}/correlations.parquet",
        exponents="results/work/multiplex/{network}/exponents.parquet",
    log:
        "results/logs/multiplex/{network}/compare_correlations.log",
    priority: 10
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=lambda wildcards, input: network_memory(
            input.layers, 60, nodes=STUDY.simulation.nodes
        ),
    params:
        code=code("multiplex/compare_correlations"),
        seed=STUDY.seed,
        simulation=SIMULATION,
        pairs=lambda wildcards: plain(multiplex_of(wildcards))["pairs"],
    message:
        "Comparing the degree correlations of {wildcards.network} with the model"
    script:
        "../scripts/multiplex/compare_correlations.py"


rule export_multiplex:
    input:
        layers=rules.select_layers.output.layers,
        teams=lambda wildcards: teams_of(multiplex_of(wildcards)),
        partitions=rules.compare_layers.output.partitions,
    output:
        folder=directory("results/multiplex/exports/{network}"),
    log:
        "results/logs/multiplex/{network}/export_multiplex.log",
    priority: 5
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=lambda wildcards, input: network_memory(input.layers, 60)
        + round(8 * megabytes([input.teams])),
    params:
        code=code("multiplex/export_multiplex"),
    message:
        "Exporting {wildcards.network}"
    script:
        "../scripts/multiplex/export_multiplex.py"
