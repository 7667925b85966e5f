# shellcheck shell=bash
# Sourced by the install scripts.

has() { command -v "$1" >/dev/null; }

fail() {
    echo "error: $1" >&2
    exit 1
}

# Installs Debian packages, if any are named. Where it cannot, it ends the script with their names.
install_packages() {
    (($#)) || return 0
    has apt-get || fail "install these with your package manager first: $*"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    local advice="as root, run: apt-get update && apt-get install --no-install-recommends $*"
    if ((EUID != 0)); then
        has sudo || fail "packages are missing; $advice"
        apt=(sudo "${apt[@]}")
    fi
    echo "installing $*" >&2
    if ! { "${apt[@]}" update && "${apt[@]}" install --no-install-recommends "$@"; } >/dev/null; then
        fail "packages could not be installed; $advice"
    fi
}
