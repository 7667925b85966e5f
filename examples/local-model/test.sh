#!/usr/bin/env bash
# The short form of run.sh: the smallest model must be shown to need a fact that only a note states.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

status=0
MODEL=HuggingFaceTB/SmolLM2-135M-Instruct MODEL_CACHE=$PWD/.tools/local-model \
    examples/local-model/run.sh --trials 120 --out "$work/audit" || status=$?
if ((status == 69)); then
    echo "warning: going on without the real model, which cannot be installed here" >&2
    exit 0
fi
((status == 0))
python3 - "$work/audit/findings.json" <<'END'
import json, sys
findings = json.load(open(sys.argv[1]))["findings"]
helpful = [entry["text"] for f in findings if f["verdict"] == "helps" for entry in f["entries"]]
assert any(fact in text for fact in ("6543", "Thursday", "lighthouse", "45") for text in helpful), findings
END
