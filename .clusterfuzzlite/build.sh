#!/usr/bin/env bash
# Puts the fuzz targets, their seeds and their worker program in $OUT, for ClusterFuzzLite and OSS-Fuzz.
# It starts in the project's root. Outside a container:
#
#   OUT=/tmp/out .clusterfuzzlite/build.sh [TARGET...]
set -euo pipefail

mkdir -p "${OUT:?name the folder for the results}"
out=$(cd "$OUT" && pwd)
built=${CARGO_TARGET_DIR:-target}
# `parsers` reads a sample from the checkout, which a runner does not have.
# shellcheck disable=SC2046
[ $# -gt 0 ] || set -- $(cargo fuzz list | grep -vx parsers)

# A target finds `naga-parity` beside itself. That program is not fuzzed, so it gets none of the
# builder's instrumentation. The runner's image has the C++ library of GCC, and not LLVM's.
# The builder's `cargo` is a script that stops if SANITIZER is unset.
env -u RUSTFLAGS -u CFLAGS -u CXXFLAGS SANITIZER=none cargo build --release --locked
cp "$built/release/naga-parity" "$out"

for target in "$@"; do
    # As `cargo fuzz run` builds it: optimised, with naga's assertions.
    cargo fuzz build "$target"
    cp "$built/x86_64-unknown-linux-gnu/release/$target" "$out"
    rm -f "$out/${target}_seed_corpus.zip"
    zip --quiet --junk-paths "$out/${target}_seed_corpus.zip" corpus/seeds/*
    # A target gives a tool 15 s, four times over, and then reduces for 30 s.
    printf '[libfuzzer]\ntimeout = 180\n' >"$out/$target.options"
done
