# From the papers' claims and the results to the scorecard; and the optional test of the estimators.

RECOVERY = STUDY.simulation.recovery


rule simulate_claims:
    input:
        claims=ROOT / "data/published/{study}.csv",
    output:
        table="results/work/claims/{study}.parquet",
    log:
        "results/logs/validation/simulate_claims_{study}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(100),
    params:
        code=code("validation/simulate_claims"),
        seed=STUDY.seed,
    message:
        "Simulating the claims of the {wildcards.study} paper"
    script:
        "../scripts/validation/simulate_claims.py"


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
        "results/logs/validation/score_claims.log",
    priority: 5
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(),
    params:
        code=code("validation/score_claims"),
        marked=PUBLISHED,
        caption="Each number and checkable claim of the two papers, beside what this run obtained.",
    message:
        "Scoring the papers' claims"
    script:
        "../scripts/validation/score_claims.py"


rule recover_p_star:
    output:
        table=r"results/work/recovery/p_star_{batch}.parquet",
    log:
        "results/logs/validation/recover_p_star_{batch}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=simulation_memory(max(STUDY.simulation.nodes, *RECOVERY.nodes)),
    params:
        code=code("validation/recover_p_star"),
        seed=STUDY.seed,
        simulation=plain(STUDY.simulation, exclude={"map"}),
        cell=lambda wildcards: RECOVERY.cells[int(wildcards.batch)],
    message:
        "Recovering planted p*, batch {wildcards.batch}"
    script:
        "../scripts/validation/recover_p_star.py"


rule recover_alpha:
    output:
        table="results/work/recovery/alpha.parquet",
    log:
        "results/logs/validation/recover_alpha.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(),
    params:
        code=code("validation/recover_alpha"),
        seed=STUDY.seed,
        recovery=plain(RECOVERY),
    message:
        "Recovering planted alpha"
    script:
        "../scripts/validation/recover_alpha.py"


rule recovery:
    input:
        expand(rules.recover_p_star.output, batch=range(len(RECOVERY.cells))),
        rules.recover_alpha.output,
    output:
        trials="results/recovery/trials.csv",
        summary="results/recovery/summary.csv",
        figure=multiext("results/recovery/errors", ".pdf", ".png"),
    log:
        "results/logs/validation/recovery.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(),
    params:
        code=code("validation/summarise_recovery"),
    message:
        "Summing up the recovery of planted parameters"
    script:
        "../scripts/validation/summarise_recovery.py"
