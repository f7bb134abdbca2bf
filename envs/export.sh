#!/usr/bin/env bash
# Prints the versions that uv resolves. To renew the pins: envs/export.sh > envs/requirements.txt
set -euo pipefail
# Nothing is tested on Windows, so what only Windows needs is left unpinned.
uv export --quiet --no-dev --no-hashes --no-emit-project --no-header --no-annotate |
  grep --invert-match "; sys_platform == 'win32'$"
