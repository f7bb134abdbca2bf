# Simulations of the growth model that need no data, and so serve every network.

SWEEPS = {name: sweep_batches(name, STUDY.simulation) for name in ("model_grid", "model_map")}


wildcard_constraints:
    sweep="|".join(SWEEPS),


rule sweep_model:
    output:
        scores="results/work/model/{sweep}/{batch}.parquet",
    log:
        "results/logs/model/{sweep}_{batch}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=simulation_memory(STUDY.simulation.nodes),
    params:
        code=code("model/sweep_model"),
        seed=STUDY.seed,
        nodes=STUDY.simulation.nodes,
        cells=lambda wildcards: SWEEPS[wildcards.sweep][int(wildcards.batch)],
    message:
        "Sweeping {wildcards.sweep}, batch {wildcards.batch}"
    script:
        "../scripts/model/sweep_model.py"


rule average_sweep:
    input:
        scores=lambda wildcards: [
            f"results/work/model/{wildcards.sweep}/{batch}.parquet"
            for batch in range(len(SWEEPS[wildcards.sweep]))
        ],
    output:
        table="results/work/model/{sweep}.parquet",
    log:
        "results/logs/model/{sweep}.log",
    priority: 5
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(),
    params:
        code=code("model/average_sweep"),
    message:
        "Averaging {wildcards.sweep}"
    script:
        "../scripts/model/average_sweep.py"


rule sweep_clustering:
    output:
        table="results/work/model/model_clustering.parquet",
    log:
        "results/logs/model/sweep_clustering.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=simulation_memory(STUDY.simulation.nodes),
    params:
        code=code("model/sweep_clustering"),
        seed=STUDY.seed,
        nodes=STUDY.simulation.nodes,
    message:
        "Sweeping the model's clustering"
    script:
        "../scripts/model/sweep_clustering.py"


rule grow_examples:
    output:
        nodes="results/work/model/example_nodes.parquet",
        links="results/work/model/example_links.parquet",
    log:
        "results/logs/model/grow_examples.log",
    priority: 5
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(),
    params:
        code=code("model/grow_examples"),
        seed=STUDY.seed,
    message:
        "Growing the example duplexes"
    script:
        "../scripts/model/grow_examples.py"
