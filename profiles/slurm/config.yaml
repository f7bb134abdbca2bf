# Each rule declares its own threads and memory, and the small ones stay on the submitting machine.
executor: slurm
jobs: 100
local-cores: 2
latency-wait: 60
default-resources:
  runtime: 240 # minutes
  # slurm_partition: short
  # slurm_account: your-account
