name: Umpire
description: Judges the solutions in a repository. On a pull request, only those that changed, and it verifies changed problems.

inputs:
  paths:
    description: The solutions to judge, a path a line. Empty means the references and submissions/.
    default: ""
  options:
    description: Further options for "umpire run", such as --public-only.
    default: ""
  working-directory:
    description: The workspace, if it is not the top of the repository.
    default: .
  checkout:
    description: Set to false if an earlier step has checked the repository out, with all its history.
    default: "true"

runs:
  using: composite
  steps:
    - if: inputs.checkout == 'true'
      uses: actions/checkout@v7
      with:
        fetch-depth: 0
        persist-credentials: false

    - uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/umpire-cache
        key: umpire-${{ runner.os }}-${{ runner.arch }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: umpire-${{ runner.os }}-${{ runner.arch }}-

    - name: Judge
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        UMPIRE_CACHE_DIR: ${{ runner.temp }}/umpire-cache
        UMPIRE_CACHE_MB: "1024"
        BASE: ${{ github.event.pull_request.base.sha }}
        PATHS: ${{ inputs.paths }}
        OPTIONS: ${{ inputs.options }}
      run: |
        node "$GITHUB_ACTION_PATH/runner/scripts/ready.js"
        read -r -d '' -a options <<< "$OPTIONS" || true
        mapfile -t paths < <(grep . <<< "$PATHS")
        node "$GITHUB_ACTION_PATH/runner/bin/umpire.cjs" run --sandbox required ${BASE:+--changed "$BASE"} "${options[@]}" -- "${paths[@]}"

    # A run with a wrong solution has built and judged as much as any other.
    - if: ${{ !cancelled() }}
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/umpire-cache
        key: umpire-${{ runner.os }}-${{ runner.arch }}-${{ github.run_id }}-${{ github.run_attempt }}
