name: nearhit
description: Hold a 2D collision function to an exact oracle, and fail the job on a new failure

inputs:
  candidate:
    description: A C++ file, a shared library or a built-in candidate. Leave it out for --exec in args.
  mode:
    description: check, or fuzz for a campaign
    default: check
  baseline:
    description: The file of accepted failures
  time:
    description: The seconds of a campaign
    default: "600"
  args:
    description: More arguments, quoted as in a shell. Nothing in them is expanded.
  name:
    description: Runs of the same name share a corpus. The default is the candidate.
  tarball:
    description: The path or URL of nearhit's tarball. The default is the release of this action's ref, or else a build.
  sha256:
    description: The tarball's checksum. The default is in the .sha256 file beside it.

outputs:
  report:
    description: The report's folder, if the run wrote one
    value: ${{ steps.post.outputs.report }}

runs:
  using: composite
  steps:
    - id: plan
      shell: bash
      run: exec "$GITHUB_ACTION_PATH/.github/action.sh" plan
      env:
        NEARHIT_CANDIDATE: ${{ inputs.candidate }}
        NEARHIT_MODE: ${{ inputs.mode }}
        NEARHIT_ARGS: ${{ inputs.args }}
        NEARHIT_NAME: ${{ inputs.name }}
        NEARHIT_TARBALL: ${{ inputs.tarball }}
        NEARHIT_SHA256: ${{ inputs.sha256 }}
        NEARHIT_REPOSITORY: ${{ github.action_repository }}
        NEARHIT_REF: ${{ github.action_ref }}
    - uses: actions/cache/restore@v6
      with:
        path: ${{ steps.plan.outputs.tarball }}
        key: ${{ steps.plan.outputs.tarball-key }}
    - id: install
      shell: bash
      run: exec "$GITHUB_ACTION_PATH/.github/action.sh" install
      env:
        NEARHIT_WORK: ${{ steps.plan.outputs.work }}
    - if: steps.install.outputs.fresh
      uses: actions/cache/save@v6
      with:
        path: ${{ steps.plan.outputs.tarball }}
        key: ${{ steps.plan.outputs.tarball-key }}
    # A cache entry never changes, so each campaign saves its own, and each run starts from the newest.
    - uses: actions/cache/restore@v6
      with:
        path: ${{ steps.plan.outputs.corpus }}
        key: ${{ steps.plan.outputs.corpus-key }}
        restore-keys: ${{ steps.plan.outputs.corpus-prefix }}
    - id: run
      shell: bash
      run: exec "$GITHUB_ACTION_PATH/.github/action.sh" run
      env:
        NEARHIT_WORK: ${{ steps.plan.outputs.work }}
        NEARHIT_CANDIDATE: ${{ inputs.candidate }}
        NEARHIT_MODE: ${{ inputs.mode }}
        NEARHIT_BASELINE: ${{ inputs.baseline }}
        NEARHIT_TIME: ${{ inputs.time }}
    # Also after a finding, which is when the corpus matters most.
    - if: always() && steps.run.outputs.campaign
      uses: actions/cache/save@v6
      with:
        path: ${{ steps.plan.outputs.corpus }}
        key: ${{ steps.plan.outputs.corpus-key }}
    - id: post
      if: always()
      shell: bash
      run: exec "$GITHUB_ACTION_PATH/.github/action.sh" post
      env:
        NEARHIT_WORK: ${{ steps.plan.outputs.work }}
    - if: always() && steps.post.outputs.report
      uses: actions/upload-artifact@v7
      with:
        name: ${{ steps.plan.outputs.artifact }}
        path: ${{ steps.post.outputs.report }}
