#!/usr/bin/env bash
# What the scripts in this folder share: $project, $program, $required, and how to read an exit status.

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
program=${NAGA_PARITY_PROGRAM:-}
if [ -z "$program" ]; then
    (cd "$project" && cargo build --release --locked)
    program=$(cd "$project" && cd "${CARGO_TARGET_DIR:-target}" && pwd)/release/naga-parity
fi

# The checks that must run on this system.
# shellcheck disable=SC2034
case $(uname -s) in
Linux) required=spirv-val,dxc,exec-vulkan,exec-hlsl-on-vulkan,exec-msl-on-cpu,glslang,exec-gl ;;
Darwin) required=spirv-val,metal,exec-metal ;;
*) required=spirv-val,dxc,exec-dx12 ;;
esac

# Runs a command for which status 1 means findings, and passes on only a worse one.
unless_broken() {
    local status=0
    "$@" || status=$?
    [ "$status" -le 1 ] || return "$status"
}
