# Each network's main measures in windows of time.


rule follow_multiplex:
    input:
        **rules.select_layers.output,
    output:
        **tables_in(MULTIPLEX, "trends"),
    priority: 15
    threads: lambda wildcards, input: needs.trend_threads(input.counts)
    resources:
        mem_mb=lambda wildcards, input, threads: needs.network_memory(input.counts, 250, threads),
    params:
        seed=CONFIG.seed,
        settings=network_settings("multiplex", ["windows"]),
    message:
        "Following the layers of {wildcards.network} through time"
    script:
        "../scripts/trends/follow_multiplex.py"


rule follow_bipartite:
    input:
        **rules.select_ties.output,
    output:
        **tables_in(BIPARTITE, "trends"),
    priority: 10
    resources:
        mem_mb=lambda wildcards, input: needs.network_memory(input.counts, 16),
    params:
        seed=CONFIG.seed,
        settings=network_settings("bipartite", ["windows", "fits"]),
    message:
        "Following the ties of {wildcards.network} through time"
    script:
        "../scripts/trends/follow_bipartite.py"
