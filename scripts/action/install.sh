#!/usr/bin/env bash
# Builds the playlab that came with the action, unless one is on PATH.
set -euo pipefail

if ! command -v playlab; then
    root=$RUNNER_TEMP/playlab
    # Outside the workspace, whose own Cargo settings and toolchain must not apply.
    cd "$GITHUB_ACTION_PATH"
    cargo install --locked --path bins --bin playlab --root "$root"
    echo "$root/bin" >>"$GITHUB_PATH"
fi
