# From the papers' claims and the results to the scorecard; and the optional test of the estimators.

RECOVERY = CONFIG.simulation.recovery
SCORED = PLAN.scored_parts()
# The paper calibrates duplexes for APS only, so the scorecard waits for no others.
APS = {
    name: network
    for name, network in CONFIG.networks("multiplex").items()
    if network.published_as == "aps"
}
SCORED["multiplex"]["calibration_curves"] += STUDIES["multiplex"].parts(
    "calibration_curves", APS, "generic"
)


rule simulate_claims:
    input:
        claims=lambda wildcards: WORKFLOW / f"data/published/{wildcards.study}.csv",
    output:
        quantities="results/work/claims/{study}.parquet",
    resources:
        mem_mb=needs.memory(100),
    params:
        seed=CONFIG.seed,
    message:
        "Simulating the claims of the {wildcards.study} paper"
    script:
        "../scripts/validation/simulate_claims.py"


rule score_claims:
    input:
        every_part(SCORED),
        claims=[WORKFLOW / f"data/published/{study}.csv" for study in STUDIES],
        simulated=expand(rules.simulate_claims.output, study=STUDIES),
    output:
        csv=report("results/reproduction.csv", "captions/from_params.rst", "Trust"),
        parquet="results/work/reproduction.parquet",
    priority: 5
    localrule: True
    resources:
        mem_mb=needs.memory(),
    params:
        tables=SCORED,
        published={study: PLAN.published_networks(study) for study in STUDIES},
        caption="Each number and checkable claim of the two papers, beside what this run obtained.",
    message:
        "Scoring the papers' claims"
    script:
        "../scripts/validation/score_claims.py"


rule recover_p_star:
    output:
        trials="results/work/recovery/p_star_{batch}.parquet",
    resources:
        mem_mb=needs.simulation_memory(max(CONFIG.simulation.nodes, *RECOVERY.nodes)),
    params:
        seed=CONFIG.seed,
        simulation=plain(CONFIG.simulation, exclude={"map"}),
        cell=lambda wildcards: RECOVERY.cells[int(wildcards.batch)],
    message:
        "Recovering planted p*, batch {wildcards.batch}"
    script:
        "../scripts/validation/recover_p_star.py"


rule recover_alpha:
    output:
        trials="results/work/recovery/alpha.parquet",
    resources:
        mem_mb=needs.memory(),
    params:
        seed=CONFIG.seed,
        recovery=plain(RECOVERY),
    message:
        "Recovering planted alpha"
    script:
        "../scripts/validation/recover_alpha.py"


rule recover_verdicts:
    output:
        trials="results/work/recovery/verdicts.parquet",
    priority: 5
    resources:
        mem_mb=needs.memory(),
    params:
        seed=CONFIG.seed,
        recovery=plain(RECOVERY),
    message:
        "Judging layers with planted groups"
    script:
        "../scripts/validation/recover_verdicts.py"


rule recovery:
    input:
        expand(rules.recover_p_star.output, batch=range(len(RECOVERY.cells))),
        rules.recover_alpha.output,
        rules.recover_verdicts.output,
    output:
        trials="results/recovery/trials.csv",
        summary="results/recovery/summary.csv",
        figure=multiext("results/recovery/errors", ".pdf", ".png"),
    localrule: True
    resources:
        mem_mb=needs.memory(),
    message:
        "Summing up the recovery of planted parameters"
    script:
        "../scripts/validation/summarise_recovery.py"
