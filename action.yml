name: dm4f
description: Proves .dm files, and marks each line that breaks a proof. Runs on Linux and macOS.

inputs:
  paths:
    description: The files or folders to check, one on each line.
    default: .
  include:
    description: Further folders to search for modules, one on each line.
    default: ""
  timeout:
    description: The solver's time limit, in seconds. If empty, dm4f's own default.
    default: ""
  allow-admit:
    description: With "true", `admit ()` and `assume` are axioms rather than errors.
    default: "false"

runs:
  using: composite
  steps:
    # Later steps of the job get this Go too, so set up your own after this action.
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Install dm4f and Z3
      shell: bash
      env:
        VERSION: ${{ github.action_ref || 'dev' }}
      run: |
        cd "$GITHUB_ACTION_PATH"
        scripts/need-solver z3
        GOFLAGS=-buildvcs=false GOWORK=off scripts/build "$VERSION" "$RUNNER_TEMP/dm4f/dm4f"
        echo "$RUNNER_TEMP/dm4f" >>"$GITHUB_PATH"

    # The inputs arrive as variables, so that the shell never reads them as code.
    - name: Check
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        INCLUDE: ${{ inputs.include }}
        TIMEOUT: ${{ inputs.timeout }}
        ALLOW_ADMIT: ${{ inputs.allow-admit }}
      run: |
        args=(--format github)
        [[ -z $TIMEOUT ]] || args+=("--timeout=$TIMEOUT")
        [[ $ALLOW_ADMIT != true ]] || args+=(--allow-admit)
        while read -r folder; do
          [[ -z $folder ]] || args+=(-I "$folder")
        done <<<"$INCLUDE"
        args+=(--)
        while read -r path; do
          [[ -z $path ]] || args+=("$path")
        done <<<"$PATHS"
        dm4f check "${args[@]}"
