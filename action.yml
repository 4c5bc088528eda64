name: mathvet
description: Check the mathematics in course notes, and annotate the steps that are wrong.
branding:
  icon: check-square
  color: green
inputs:
  paths:
    description: Files and folders to check, one on each line.
    default: .
  baseline:
    description: A file made by mathvet check --write-baseline. Only what is new or worse then fails.
    default: ""
  strict:
    description: Also fail on doubtful and unchecked steps, and on warnings.
    default: "false"
  allow-empty:
    description: Pass even if no step was verified.
    default: "false"
  format:
    description: One of github, sarif, junit, html, json and text.
    default: github
  output:
    description: A file to write the report to.
    default: ""
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v7
      with:
        go-version: stable
        cache: false
    - name: Build mathvet
      shell: bash
      run: go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/mathvet.exe" ./cmd/mathvet # Windows needs the suffix
    - name: Check the notes
      shell: bash
      # Inputs pass through the environment, so that none is read as shell.
      env:
        PATHS: ${{ inputs.paths }}
        BASELINE: ${{ inputs.baseline }}
        STRICT: ${{ inputs.strict }}
        ALLOW_EMPTY: ${{ inputs.allow-empty }}
        FORMAT: ${{ inputs.format }}
        OUTPUT: ${{ inputs.output }}
      run: |
        args=("--format=$FORMAT" "--output=$OUTPUT" "--baseline=$BASELINE" "--strict=$STRICT" "--allow-empty=$ALLOW_EMPTY" --)
        while IFS= read -r path; do
          if [ -n "$path" ]; then args+=("$path"); fi
        done <<< "$PATHS"
        "$RUNNER_TEMP/mathvet.exe" check "${args[@]}"
