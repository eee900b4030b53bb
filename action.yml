name: naga-parity
description: Fuzzes the naga of a wgpu checkout against its base, and fails on what the change alone breaks

inputs:
  checkout:
    description: The folder of the wgpu checkout
    default: .
  baseline:
    description: An emitter to compare with, such as naga@31.0.1. By default the first parent of the checkout's HEAD
    default: ""
  time:
    description: How long to fuzz
    default: 10m
  fail-on-unverified:
    description: Whether changed output that nothing executed fails the job
    default: "false"
  artifact:
    description: The name of the artifact with the reports and the triage page
    default: naga-parity

# Inputs reach a shell only as variables, so that they stay text.
runs:
  using: composite
  steps:
    - shell: bash
      run: |
        echo "NAGA_PARITY_SOURCE=$GITHUB_ACTION_PATH" >>"$GITHUB_ENV"
        "$GITHUB_ACTION_PATH/scripts/setup" tools
        program=
        # Only the release of this very ref fits these scripts and this corpus.
        if [ -n "$REF" ]; then
          program=$("$GITHUB_ACTION_PATH/ci/fetch-program" \
            "$GITHUB_SERVER_URL/$REPOSITORY/releases/download/$REF" "$RUNNER_TEMP/naga-parity-release")
        fi
        echo "program=$program" >>"$GITHUB_OUTPUT"
      id: release
      env:
        RUSTUP_TOOLCHAIN: stable
        REPOSITORY: ${{ github.action_repository }}
        REF: ${{ github.action_ref }}
    # It deletes from ~/.cargo, which on your own runner holds rustup and your credentials.
    - if: steps.release.outputs.program == '' && runner.environment == 'github-hosted'
      uses: Swatinem/rust-cache@v2.9.2
      with:
        workspaces: ${{ env.NAGA_PARITY_SOURCE }}
        cache-bin: false
      env:
        RUSTUP_TOOLCHAIN: stable
    - shell: bash
      run: |
        out=$RUNNER_TEMP/naga-parity status=0
        rm -rf "$out"
        "$GITHUB_ACTION_PATH/ci/change" "$out" "$CHECKOUT" || status=$?
        [ ! -e "$out/summary.md" ] || cat "$out/summary.md" >>"$GITHUB_STEP_SUMMARY"
        exit "$status"
      env:
        RUSTUP_TOOLCHAIN: stable
        NAGA_PARITY_PROGRAM: ${{ steps.release.outputs.program || env.NAGA_PARITY_PROGRAM }}
        CHECKOUT: ${{ inputs.checkout }}
        BASELINE: ${{ inputs.baseline }}
        FUZZ_TIME: ${{ inputs.time }}
        FAIL_ON_UNVERIFIED: ${{ inputs.fail-on-unverified }}
    - if: always()
      uses: actions/upload-artifact@v7.0.0
      with:
        name: ${{ inputs.artifact }}
        path: ${{ runner.temp }}/naga-parity
