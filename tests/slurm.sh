#!/usr/bin/env bash
# Runs the invented study through a real one-node Slurm, and compares its tables with a local run's.
# It needs root and Debian's slurmctld, slurmd, slurm-client, munge and iproute2:
#   uv run --extra slurm tests/slurm.sh
# The daemons get private namespaces, with loopback only, and end when this script does.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

if [ $$ -ne 1 ]; then
  exec unshare --net --mount --pid --fork --kill-child --mount-proc "$0"
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
chmod 755 "$scratch"
mkdir "$scratch"/{munge,state,spool,etc}
ip link set lo up
# With 127.0.0.1 as its only address, the resolver takes a machine to have no IPv4 at all.
ip address add 127.0.0.2/8 dev lo
# Jobs call srun, which looks for the configuration only in its default place.
mount --bind "$scratch/etc" /etc/slurm

host=$(hostname -s)
cat >/etc/slurm/slurm.conf <<END
ClusterName=test
SlurmUser=root
SlurmctldHost=$host(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthType=auth/munge
AuthInfo=socket=$scratch/munge/socket
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SchedulerParameters=batch_sched_delay=0
# Without an accounting database, squeue has to remember finished jobs.
MinJobAge=43200
NodeName=$host NodeAddr=127.0.0.1 CPUs=2 RealMemory=4000
PartitionName=test Nodes=ALL Default=YES State=UP
END

mungekey --create --keyfile "$scratch/munge/key"
munged --force --key-file "$scratch/munge/key" --socket "$scratch/munge/socket" \
  --pid-file "$scratch/munge/pid" --log-file "$scratch/munge/log" --seed-file "$scratch/munge/seed"
slurmctld
slurmd
timeout 60 bash -c 'until sinfo --noheader --format %T | grep -q idle; do sleep 1; done'

for place in local cluster; do
  PYTHONPATH="$root/tests" python -c \
    'import invented, pathlib, sys; invented.write_study(pathlib.Path(sys.argv[1]))' "$scratch/$place"
done
collabplex run --directory "$scratch/local" --quiet rules
collabplex run --directory "$scratch/cluster" --quiet rules --profile "$root/profiles/slurm" \
  --slurm-status-command squeue --slurm-no-account --slurm-init-seconds-before-status-checks 2

submitted=$(squeue --noheader --states COMPLETED | wc -l)
[ "$submitted" -gt 0 ]
for part in datasets multiplex/tables multiplex/exports bipartite/tables reproduction.csv; do
  diff --recursive --exclude '.*' "$scratch"/{local,cluster}/results/$part
done
echo "The tables are the same, with $submitted jobs run by Slurm."
