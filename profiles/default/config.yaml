# Snakemake applies this to every run of the workflow.
rerun-incomplete: true # a job that was killed is simply done again
