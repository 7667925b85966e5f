#!/usr/bin/env bash
# Fetches a small model, serves it with llama.cpp, and audits NOTES.md on a dozen questions.
# Its arguments go to `playlab memory audit`. See docs/local-model.md.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
model=${MODEL:-HuggingFaceTB/SmolLM2-360M-Instruct}
cache=${MODEL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/playlab/local-model}
playlab=${PLAYLAB:-playlab}
weights=$cache/${model##*/}.gguf

has() { command -v "$1" >/dev/null; }
fail() {
    echo "error: $2" >&2
    exit "$1"
}
unavailable=69 # EX_UNAVAILABLE, which scripts/test tells from a failed audit

has "$playlab" || fail 1 "playlab is missing; install it with: cargo install --locked --path bins"
mkdir -p "$cache"

PATH=$PATH:$cache/llama/bin
for conda in micromamba mamba conda; do
    if ! has llama-server && has "$conda"; then
        echo "installing llama.cpp in $cache" >&2
        "$conda" create --quiet --yes --prefix "$cache/llama" --override-channels \
            --channel conda-forge 'llama.cpp=*=cpu*' >&2
    fi
done
has llama-server ||
    fail $unavailable "llama-server is missing; install llama.cpp, or micromamba to fetch it"

if [[ ! -f $weights ]]; then
    echo "fetching $model" >&2
    python3 -m venv "$cache/python"
    "$cache/python/bin/pip" install --quiet --disable-pip-version-check -r "$here/requirements.txt"
    "$cache/python/bin/python" "$here/convert.py" "$model" "$weights" ||
        fail $unavailable "$model could not be fetched and converted; the cause is above"
fi

port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
export MODEL_URL=http://127.0.0.1:$port
# In a process group of its own, the server outlives Ctrl-C until the audit has given its result.
set -m
llama-server --model "$weights" --host 127.0.0.1 --port "$port" --ctx-size 1024 --parallel 1 \
    --cache-ram 0 </dev/null >"$cache/server.log" 2>&1 &
server=$!
set +m
trap 'kill "$server" 2>/dev/null || true' EXIT
until curl --silent --fail --noproxy '*' "$MODEL_URL/health" >/dev/null; do
    kill -0 "$server" 2>/dev/null || fail 1 "llama-server ended; see $cache/server.log"
    sleep 0.2
done

"$playlab" memory audit "$here" --suite "$here/playlab.toml" --jobs 1 "$@"
