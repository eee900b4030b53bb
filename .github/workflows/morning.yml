name: Morning

# It starts by the clock, eight hours after the night. As a job of that workflow it would wait for
# every shard, and GitHub keeps a job in the queue of an offline runner for a day or two.
on:
  schedule:
    - cron: "17 10 * * *"
  workflow_dispatch:

permissions:
  contents: read
  # The shards are artifacts of another run.
  actions: read

jobs:
  morning:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7.0.1
        with:
          persist-credentials: false
      - run: rustup toolchain install nightly --profile minimal
      - uses: Swatinem/rust-cache@v2.9.2
        with:
          cache-bin: false
          cache-on-failure: true
      - run: ci/fetch-night nights
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
      # Each shard is named, so that one that left nothing counts as broken.
      - if: ${{ !cancelled() }}
        run: ci/morning morning nights/night-{linux,macos,windows}-{1,2}
      - if: always()
        run: cat morning/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v7.0.0
        with:
          name: triage
          path: morning
