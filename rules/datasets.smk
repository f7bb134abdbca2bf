# From each data set's files to its teams, its summary and its labels.


rule read_records:
    input:
        files=lambda wildcards: dataset_of(wildcards).files(),
    output:
        records=directory("results/work/datasets/{dataset}/records"),
    log:
        "results/logs/datasets/{dataset}/read_records.log",
    priority: 30
    conda:
        ENVIRONMENT
    threads: lambda wildcards: reading_threads(dataset_of(wildcards).format, dataset_of(wildcards).path)
    resources:
        mem_mb=lambda wildcards, input: reading_memory(dataset_of(wildcards).format, input),
    params:
        code=code("datasets/read_records"),
        settings=lambda wildcards: reading_of(dataset_of(wildcards)),
        files=lambda wildcards: input_fingerprint(dataset_of(wildcards).files()),
    message:
        "Reading {wildcards.dataset}"
    script:
        "../scripts/datasets/read_records.py"


rule identify_people:
    input:
        records=records_of,
        lists=people_lists_of,
    output:
        teams=directory("results/work/datasets/{dataset}/teams"),
        counts="results/work/datasets/{dataset}/summary.parquet",
        summary="results/datasets/{dataset}/summary.csv",
        labels="results/datasets/{dataset}/labels.csv",
    log:
        "results/logs/datasets/{dataset}/identify_people.log",
    priority: 30
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=lambda wildcards, input: memory(13 * megabytes(input)),
    params:
        code=code("datasets/identify_people"),
        settings=lambda wildcards: plain(dataset_of(wildcards), include=IDENTIFYING),
        lists=lambda wildcards: input_fingerprint(people_lists_of(wildcards)),
    message:
        "Identifying the people in {wildcards.dataset}"
    script:
        "../scripts/datasets/identify_people.py"
