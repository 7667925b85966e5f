#!/usr/bin/env bash
# Runs actionlint on the example workflow, as if it used the action from this checkout.
set -euo pipefail
cd "$(dirname "$0")/../.."

folder=$(mktemp --directory)
trap 'rm -rf "$folder"' EXIT
mkdir -p "$folder/.github/workflows" "$folder/.git"
cp action.yml "$folder"
sed 's|OWNER/playlab@COMMIT|./|' examples/pull-request/notes.yml >"$folder/.github/workflows/notes.yml"
cd "$folder"
actionlint
