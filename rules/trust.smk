# From the papers' claims and the results to the scorecard; and the optional test of the estimators.

RECOVERY = STUDY.simulation.recovery


rule simulate_claims:
    input:
        claims=ROOT / "data/published/{study}.csv",
    output:
        table="results/work/claims/{study}.parquet",
    log:
        "results/logs/trust/simulate_claims_{study}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(100),
    params:
        code=code("trust/simulate_claims"),
        seed=STUDY.seed,
    message:
        "Simulating the claims of the {wildcards.study} paper"
    script:
        "../scripts/trust/simulate_claims.py"


rule score_claims:
    input:
        unpack(published_tables),
        claims=[ROOT / f"data/published/{study}.csv" for study in STUDIES],
        simulated=expand(rules.simulate_claims.output.table, study=STUDIES),
    output:
        table=report(
            "results/reproduction.csv", caption="captions/from_params.rst", category="Trust"
        ),
        parts="results/work/reproduction.parquet",
    log:
        "results/logs/trust/score_claims.log",
    priority: 5
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(),
    params:
        code=code("trust/score_claims"),
        marked=PUBLISHED,
        caption="Each number and checkable claim of the two papers, beside what this run obtained.",
    message:
        "Scoring the papers' claims"
    script:
        "../scripts/trust/score_claims.py"


rule recover_p_star:
    output:
        table=r"results/work/recovery/p_star_{batch}.parquet",
    log:
        "results/logs/trust/recover_p_star_{batch}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=simulation_memory(max(STUDY.simulation.nodes, *RECOVERY.nodes)),
    params:
        code=code("trust/recover_p_star"),
        seed=STUDY.seed,
        simulation=plain(STUDY.simulation, exclude={"map"}),
        cell=lambda wildcards: RECOVERY.cells[int(wildcards.batch)],
    message:
        "Recovering planted p*, batch {wildcards.batch}"
    script:
        "../scripts/trust/recover_p_star.py"


rule recover_alpha:
    output:
        table="results/work/recovery/alpha.parquet",
    log:
        "results/logs/trust/recover_alpha.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(),
    params:
        code=code("trust/recover_alpha"),
        seed=STUDY.seed,
        recovery=plain(RECOVERY),
    message:
        "Recovering planted alpha"
    script:
        "../scripts/trust/recover_alpha.py"


rule recovery:
    input:
        expand(rules.recover_p_star.output, batch=range(len(RECOVERY.cells))),
        rules.recover_alpha.output,
    output:
        trials="results/recovery/trials.csv",
        summary="results/recovery/summary.csv",
        figure=multiext("results/recovery/errors", ".pdf", ".png"),
    log:
        "results/logs/trust/recovery.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(),
    params:
        code=code("trust/summarise_recovery"),
    message:
        "Summing up the recovery of planted parameters"
    script:
        "../scripts/trust/summarise_recovery.py"
