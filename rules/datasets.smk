# From each data set's files to its teams, its summary and its labels.

DATASET_RESULTS = expand(
    "results/datasets/{dataset}/{table}.csv", dataset=STUDY.datasets, table=["summary", "labels"]
)


rule read_records:
    input:
        files=lambda wildcards: dataset_of(wildcards).path,
    output:
        records=directory("results/work/datasets/{dataset}/records"),
    log:
        "results/logs/datasets/{dataset}/read_records.log",
    priority: 30
    conda:
        ENVIRONMENT
    params:
        code=code("datasets/read_records"),
        settings=lambda wildcards: plain(dataset_of(wildcards), exclude={"title", "names"}),
        files=lambda wildcards: input_fingerprint(dataset_of(wildcards).path),
    message:
        "Reading {wildcards.dataset}"
    script:
        "../scripts/datasets/read_records.py"


rule identify_people:
    input:
        records=rules.read_records.output.records,
    output:
        teams=directory("results/work/datasets/{dataset}/teams"),
        summary="results/datasets/{dataset}/summary.csv",
        labels="results/datasets/{dataset}/labels.csv",
    log:
        "results/logs/datasets/{dataset}/identify_people.log",
    priority: 30
    conda:
        ENVIRONMENT
    params:
        code=code("datasets/identify_people"),
        names=lambda wildcards: dataset_of(wildcards).names,
    message:
        "Identifying the people in {wildcards.dataset}"
    script:
        "../scripts/datasets/identify_people.py"
