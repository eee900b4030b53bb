name: ClusterFuzzLite

# It runs only in a repository whose variable CLUSTERFUZZLITE is `true`.
on:
  schedule:
    - cron: "43 4 * * *"
  workflow_dispatch:

permissions:
  contents: read
  # The corpus is an artifact of the last run.
  actions: read

jobs:
  fuzz:
    if: vars.CLUSTERFUZZLITE == 'true'
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    strategy:
      fail-fast: false
      # Both write the corpus.
      max-parallel: 1
      matrix:
        mode: [batch, prune]
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: rust
          github-token: ${{ secrets.GITHUB_TOKEN }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          language: rust
          mode: ${{ matrix.mode }}
          fuzz-seconds: 3600
          github-token: ${{ secrets.GITHUB_TOKEN }}
