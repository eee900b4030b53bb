name: Nightly

# No pull request can start this workflow, so code from a fork never reaches a self-hosted runner.
# morning.yml merges what its shards leave.
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

# A night that still waits for an offline runner gives way to the next.
concurrency:
  group: nightly
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  night:
    name: ${{ matrix.system }} ${{ matrix.shard }}/2
    strategy:
      fail-fast: false
      matrix:
        system: [linux, macos, windows]
        shard: [1, 2]
        include:
          - system: linux
            gpu: ${{ vars.LINUX_GPU_RUNNER }}
            hosted: ubuntu-24.04
            libfuzzer-seconds: 1800
          - system: macos
            gpu: ${{ vars.MACOS_GPU_RUNNER }}
            hosted: macos-26
            libfuzzer-seconds: 1800
          - system: windows
            gpu: ${{ vars.WINDOWS_GPU_RUNNER }}
            hosted: windows-2025
            libfuzzer-seconds: 0
    runs-on: ${{ matrix.gpu || matrix.hosted }}
    timeout-minutes: 230
    steps:
      - uses: actions/checkout@v7.0.1
        with:
          persist-credentials: false
      - run: scripts/setup tools
      - if: matrix.system == 'linux'
        run: scripts/setup dawn
      - if: matrix.libfuzzer-seconds > 0
        run: scripts/setup fuzz
      # It deletes from ~/.cargo, which on your own runner holds rustup and your credentials.
      - if: runner.environment == 'github-hosted'
        uses: Swatinem/rust-cache@v2.9.2
        with:
          cache-bin: false
      - name: Keep the grown corpus for the next night
        if: matrix.libfuzzer-seconds > 0
        uses: actions/cache@v5.0.5
        with:
          path: fuzz/corpus
          key: corpus-${{ matrix.system }}-${{ matrix.shard }}-${{ github.run_id }}
          restore-keys: corpus-${{ matrix.system }}-${{ matrix.shard }}-
      # Its own limit leaves the job time to upload what it has found by then.
      - run: ci/night night
        timeout-minutes: 200
        env:
          SHARD: ${{ matrix.shard }}/2
          SEED: ${{ github.run_number }}
          LIBFUZZER_SECONDS: ${{ matrix.libfuzzer-seconds }}
          RUNNER: ${{ matrix.gpu && format('the GPU runner {0}', matrix.gpu) || format('the hosted runner {0}', matrix.hosted) }}
      - if: always()
        uses: actions/upload-artifact@v7.0.0
        with:
          name: night-${{ matrix.system }}-${{ matrix.shard }}
          path: night

  trunk:
    name: wgpu's trunk
    runs-on: ubuntu-24.04
    timeout-minutes: 150
    steps:
      - uses: actions/checkout@v7.0.1
        with:
          persist-credentials: false
      - uses: actions/checkout@v7.0.1
        with:
          repository: gfx-rs/wgpu
          path: wgpu
          persist-credentials: false
      # A series that needs a rebase is news, and no broken job.
      - name: Say whether the single-pass series still applies
        run: |
          status=0
          ci/series-applies wgpu | tee -a "$GITHUB_STEP_SUMMARY" || status=$?
          [ "$status" = 1 ] || exit "$status"
          echo "::warning::The single-pass series no longer applies to wgpu's trunk"
      - name: Fuzz trunk against the pinned release
        uses: ./
        with:
          checkout: wgpu
          baseline: legacy
          time: 30m
          artifact: trunk

  install:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: scripts/setup tools
        env:
          RUSTUP_TOOLCHAIN: stable
      - run: scripts/check-install
