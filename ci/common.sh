#!/usr/bin/env bash
# What the scripts in this folder share: $program, and how to read its exit status.

program=${NAGA_PARITY_PROGRAM:-}
if [ -z "$program" ]; then
    checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
    (cd "$checkout" && cargo build --release --locked)
    program=${CARGO_TARGET_DIR:-$checkout/target}/release/naga-parity
fi

# Runs a command for which status 1 means findings, and passes on only a worse one.
unless_broken() {
    local status=0
    "$@" || status=$?
    [ "$status" -le 1 ] || return "$status"
}
