#!/usr/bin/env bash
# The question's entrypoint. The image needs Python 3.10 or later, with requirements.txt installed.
set -euo pipefail
cd "$(dirname "$0")"
root=$(dirname "$PWD")
chmod 700 .
exec python3 -m grader ci prairielearn --course course --dir "$root/student" \
  --out "$root/results/results.json" @OPTIONS@
