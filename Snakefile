# collabplex: from collaboration records to calibrated models, tables and figures.

from pathlib import Path

from snakemake.utils import min_version

from collabplex.workflow.study import load_module_study, load_study

min_version("9.27")

ROOT = Path(str(workflow.current_basedir))
if workflow.modifier.is_main_snakefile():
    STUDY = load_study(workflow.overwrite_configfiles, workflow.config_settings.config, ROOT)
else:
    STUDY = load_module_study(config, ROOT)


include: "rules/common.smk"
include: "rules/datasets.smk"
include: "rules/multiplex.smk"
include: "rules/model.smk"
include: "rules/bipartite.smk"
include: "rules/validation.smk"
include: "rules/results.smk"


rule all:
    default_target: True
    input:
        default_results(STUDY),


onerror:
    repeat_errors()
