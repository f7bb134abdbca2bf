#!/usr/bin/env bash
# Prints the versions that uv resolves. To renew the pins: envs/export.sh > envs/requirements.txt
set -euo pipefail
uv export --quiet --no-dev --no-hashes --no-emit-project --no-header --no-annotate
